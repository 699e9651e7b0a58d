"""The `blackjack` command."""


def main() -> None:
    # Imported here because the simulator's processes import this module, and need none of it.
    from bot.cli.app import app

    app(prog_name="blackjack")
