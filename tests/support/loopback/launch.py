"""Runs a bot against the loopback.

python -m tests.support.loopback.launch PORT [--entry MODULE:FUNCTION] ARGS…
"""

import pkgutil
import sys

BLACKJACK = "bot.cli:main"


def main():
    # Each worker imports this module again, and no real worker loads discord.py.
    from tests.support.loopback.redirect import redirected

    port, *args = sys.argv[1:]
    entry = BLACKJACK
    if args[:1] == ["--entry"]:
        _, entry, *args = args
    sys.argv = ["blackjack", *args]
    with redirected(int(port)):
        pkgutil.resolve_name(entry)()


if __name__ == "__main__":
    main()
