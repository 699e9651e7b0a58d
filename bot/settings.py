"""Settings, from the environment or from `.env` in the current folder."""

import io
import logging
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from dotenv.parser import parse_stream
from dotenv.variables import Variable, parse_variables
from platformdirs import user_data_path

from bot.ui.user_text import decode

log = logging.getLogger(__name__)

_ENV_FILE = Path(".env")
_LONGEST_CONTACT = 300
_NAME = re.compile(r"\w+", re.ASCII)
_QUOTES = tuple("\"'“”„«‘’")
_COMMENT = re.compile(r"\s#")
_CHANNEL = re.compile(r"\s#\w+")  # In a contact, this is a channel and not a comment.


class BadSettings(Exception):
    """Its message names the setting and the fix, and never holds a value."""


def _default_database() -> str:
    return f"sqlite:///{user_data_path('discord-blackjack', appauthor=False) / 'blackjack.db'}"


@dataclass(frozen=True)
class Settings:
    discord_token: str | None = field(default=None, repr=False)
    database_url: str = field(default_factory=_default_database, repr=False)
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()
    backup_folder: Path | Literal["off"] | None = None  # None means beside the database.
    contact: str = ""
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"


def _wrong(name: str, fix: str) -> BadSettings:
    return BadSettings(f"{name} is wrong: {fix}. Mend it in .env or the environment.")


def _number(name: str, text: str, most: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= most):
        raise _wrong(name, f"write a whole number from 1 to {most}")
    return int(text)


def _shards(name: str, text: str) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in re.sub(r"\s*-\s*", "-", text.strip(" []")).replace(",", " ").split():
        match = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise _wrong(name, "write it as 0,1,2 or 0-2")
        ids.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return tuple(sorted(ids))


def _backup_folder(_name: str, text: str) -> Path | Literal["off"]:
    # A host who writes one of the other words does not mean a folder of that name.
    if text.lower() in ("off", "no", "none", "false", "0"):
        return "off"
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def _contact(name: str, text: str) -> str:
    if len(text) > _LONGEST_CONTACT:
        raise _wrong(name, f"keep it to {_LONGEST_CONTACT} characters")
    return text


# Each turns a setting's name and text into the value of its field in `Settings`.
READERS: dict[str, Callable[[str, str], Any]] = {
    "DISCORD_TOKEN": lambda _, text: text.removeprefix("Bot ").strip(),
    "DATABASE_URL": lambda _, text: text,
    "SHARD_COUNT": partial(_number, most=100_000),
    "SHARD_IDS": _shards,
    "BACKUP_FOLDER": _backup_folder,
    "CONTACT": _contact,
    "METRICS_PORT": partial(_number, most=65535),
    "METRICS_HOST": lambda _, text: text,
}


def read_settings() -> Settings:
    in_environment = dict(_from_environment())
    values = {}
    for name, written in (_from_file(skip=in_environment) | in_environment).items():
        text = written.strip()
        if text.startswith(_QUOTES):
            raise _wrong(name, "remove the quotation marks around it")
        if text:
            values[name.lower()] = READERS[name](name, text)
    settings = Settings(**values)
    if settings.shard_ids and max(settings.shard_ids) >= (settings.shard_count or 0):
        raise _wrong("SHARD_IDS", "it needs a SHARD_COUNT that is above each of them")
    return settings


def _from_environment() -> Iterator[tuple[str, str]]:
    for variable, text in os.environ.items():
        if (name := variable.upper()) in READERS and text.strip():
            # `docker run --env-file` passes on all that follows the equals sign.
            if _COMMENT.search(_CHANNEL.sub("", text) if name == "CONTACT" else text):
                raise _wrong(name, "move the comment after it to a line of its own")
            yield name, text


def _from_file(skip: Mapping[str, str]) -> dict[str, str]:
    """Read `.env` line by line, because `dotenv_values` passes over what it cannot parse."""
    text = _file_text()
    found: dict[str, str] = {}
    for key, value, (line, start), is_broken in parse_stream(io.StringIO(text, newline=None)):
        # The parser starts counting at the blank lines above a line.
        number = start + line.removesuffix(line.lstrip()).count("\n")
        if key is None and not is_broken:
            continue
        if key is None or value is None or not _NAME.fullmatch(key):
            raise BadSettings(
                f"Line {number} of .env cannot be read. Write it as NAME=value, with nothing "
                "before the name, and close any quotation marks."
            )
        name, variables = key.upper(), {**found, **os.environ}
        if name in READERS and name not in skip:
            _check_value(name, value, line, variables)
        elif name not in READERS and f"${{{key}" not in text:
            log.warning("Line %d of .env is ignored, since no setting has that name.", number)
        value = "".join(part.resolve(variables) for part in parse_variables(value))
        found[key] = found[name] = value
    return {name: value for name, value in found.items() if name in READERS}


def _file_text() -> str:
    try:
        # A virtual environment is often a folder of this name.
        if not _ENV_FILE.exists() or _ENV_FILE.is_dir():
            return ""
        text = decode(_ENV_FILE.read_bytes()).text
    except OSError:
        raise BadSettings("Cannot read .env. Check its permissions.") from None
    if "\0" in text:
        raise BadSettings("Cannot read .env. Save it as UTF-8.")
    return text


def _check_value(name: str, value: str, line: str, variables: Mapping[str, str]) -> None:
    """Refuse a value that the rules of `.env` make into something that the host did not mean."""
    # Within quotes, `C:\new` gains a line break, and `\\server\share` loses a backslash.
    written = line.partition("=")[2].lstrip().lstrip("\"'")
    if not written.startswith((value, value.replace("\\", "\\\\"))) or "\n" in value:
        raise _wrong(name, "write it on one line, with no quotation marks if it has a backslash")
    if "\ufffd" in value:
        raise _wrong(name, "type it again, and save the file as UTF-8")
    if name == "CONTACT" and any(channel[1:] not in value for channel in _CHANNEL.findall(line)):
        raise _wrong(name, 'put it in "quotation marks", or the # starts a comment')
    for part in parse_variables(value):
        if isinstance(part, Variable) and part.default is None and not variables.get(part.name):
            raise _wrong(name, "it uses a ${variable} that is not set")
