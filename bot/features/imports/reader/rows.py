"""A player's row, from any kind of file, and the columns that say whose it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.features.imports.reader.ids import looks_like_id
from bot.features.imports.reader.money import plain, purse_of

# Each list is in order of preference.
_USER = ("userid", "discordid", "discorduserid", "memberid", "playerid", "uid")
_PERSON = ("user", "member", "player")
_KEY = ("id", "key", "_id")  # These may be a database's own.
_GUILD = ("guild", "server", "discordguild", "discordserver", "guildname", "servername")
_SERVER = (*(f"{word}id" for word in _GUILD), "idguild", "idserver", "gid", "sid", *_GUILD)
_NAME = ("name", "displayname", "username", "nickname", "playername", *_PERSON)
_OWNER = re.compile(r"^_id\.(?=\w)|^(?:user|member|player)\.(?=.*name)")


class Row(NamedTuple):
    number: int
    part: str  # JSON may list players in several places, such as `users` and `transactions`.
    server: str | None
    user: str
    name: str
    values: dict[str, str]


class Columns(NamedTuple):
    user: str | None
    server: str | None
    name: str | None

    def row(
        self, number: int, cells: dict[str, str], part: str = "", server: str | None = None
    ) -> Row:
        user, own_server, name = (cells.pop(key, "").strip() if key else "" for key in self)
        return Row(number, part, own_server if self.server else server, user, name, cells)


def find_columns(cells: dict[str, str], *, any_name: bool = False) -> Columns:
    """With `any_name`, a column of Discord ids may be the players' under an unusual heading."""
    ids = tuple(heading for heading, text in cells.items() if looks_like_id(text))
    return _columns(tuple(cells), ids, any_name)


@lru_cache(maxsize=64)
def _columns(headings: tuple[str, ...], ids: tuple[str, ...], any_name: bool) -> Columns:
    names = {plain(_OWNER.sub("", heading)): heading for heading in reversed(headings)}

    def find(*choices: str) -> list[str]:
        return [names[choice] for choice in choices if choice in names]

    server = next(iter(find(*_SERVER)), None)
    usual = [heading for heading in find(*_USER, *_KEY, *_PERSON) if heading in ids]
    unusual = [
        key for key in ids if any_name and not (key == server or "." in key or purse_of(key))
    ]
    user = next(iter(usual + find(*_USER) + unusual + find(*_KEY, *_PERSON)), None)
    return Columns(user, server, next((name for name in find(*_NAME) if name != user), None))
