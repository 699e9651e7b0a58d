"""Finding a token that the host put almost in the right place."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from bot.user_text import decode

_OTHER_FILES = (".env.*", "env", "env.txt", "?*.env", ".ENV", ".env ")
_LARGEST_FILE = 100_000
_TOKEN = re.compile(r"[\w-]{23,}\.[\w-]{6,}\.[\w-]{27,}", re.ASCII)
_NAME = re.compile(r"^\W*(?:(?:export|set) +|env:)?([A-Z][\w .-]{0,30}?) *[=:] *\S", re.I)
_USUAL_NAMES = ("DISCORDTOKEN", "DISCORDBOTTOKEN", "BOTTOKEN", "TOKEN", "DISCORDKEY")


def misplaced_token() -> str | None:
    """Return advice for a host whose DISCORD_TOKEN is unset. It never holds a value."""
    for line in _lines(Path(".env")):
        if not line.lstrip().startswith("#") and _looks_like_token(line):
            name = _NAME.match(line)
            what = f"names its token {name[1]}" if name else "holds a token with no name"
            return f".env {what}. Write that line as DISCORD_TOKEN=<token>."
    for file in sorted({file for pattern in _OTHER_FILES for file in Path().glob(pattern)}):
        is_sample = file.suffix in (".example", ".sample")
        if not is_sample and any(map(_looks_like_token, _lines(file))):
            return f"The token seems to be in {file}. Rename that file to .env, with nothing after."
    for variable, value in os.environ.items():
        if variable != "DISCORD_TOKEN" and _looks_like_token(f"{variable}={value}"):
            return f"The environment has {variable}. If that is the token, name it DISCORD_TOKEN."
    return None


def _looks_like_token(line: str) -> bool:
    if name := _NAME.match(line):
        letters = re.sub(r"[\W_]", "", name[1]).upper()
        is_close = get_close_matches(letters, _USUAL_NAMES, cutoff=0.85)
        return bool(is_close or _TOKEN.fullmatch(line[name.end() - 1 :]))
    return bool(_TOKEN.fullmatch(line.strip()))


def _lines(file: Path) -> list[str]:
    with suppress(OSError, UnicodeError):
        if file.is_file() and file.stat().st_size <= _LARGEST_FILE:
            return decode(file.read_bytes()).splitlines()
    return []
