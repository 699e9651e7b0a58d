"""Working out which column of a table, or key of an object, holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.features.imports.reader.faults import BadBalanceFile, FileFault

# Each list is in order of preference. A database's own `_id` is the last resort.
_PERSON = ("user", "member", "player")
_USER = ("userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "id", *_PERSON)
_KEY = ("key", "_id")
_GUILD = ("guild", "server", "discordguild", "discordserver", "guildname", "servername")
_SERVER = (*(f"{word}id" for word in _GUILD), "idguild", "idserver", "gid", "sid", *_GUILD)
_NAME = ("name", "displayname", "username", "nickname", "playername", *_PERSON)
_WORTH = ("chips", "total", "totalbalance", "networth")
_POCKET = ("cash", "wallet", "balance", "bal", "money", "coins", "credits", "points")
_AMOUNT = ("amount", "currencyamount")
BANK = ("bank", "bankbalance")
MONEY = _WORTH + _POCKET + _AMOUNT + BANK
_STORED = ("value", "json", "data")

_NOISE = re.compile(
    r"^(?:economy|money|balance|wallet|profile|data)\.(?=\w)"  # mongoexport writes `economy.cash`.
    r"|(?<=\w)\s*[(\[](?:chips|coins|usd|eur|gbp)[)\]]|[\W_]"
)


class Row(NamedTuple):
    number: int
    user: str
    server: str
    name: str
    amounts: list[str]
    columns: "Columns"
    cells: Sequence[object]


@dataclass(frozen=True)
class Columns:
    headings: tuple[str, ...]
    user: int | None
    server: int | None
    name: int | None
    amounts: tuple[int, ...]
    figures: tuple[int, ...]  # These all count chips, whether or not they are read.
    stored: int | None  # A key-value table has this in place of amounts, and `user` is its key.
    source: str

    @property
    def are_enough(self) -> bool:
        return self.user is not None and (bool(self.amounts) or self.stored is not None)

    def row(self, number: int, cells: Sequence[object]) -> Row:
        return Row(
            number,
            cell(cells, self.user).strip(),
            cell(cells, self.server).strip(),
            cell(cells, self.name).strip(),
            [cell(cells, place) for place in self.amounts],
            self,
            cells,
        )


def cell(cells: Sequence[object], place: int | None) -> str:
    """Return a cell as text. One that is missing or null is blank."""
    value = None if place is None or place >= len(cells) else cells[place]
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return "[…]" if isinstance(value, list) else "{…}"
    return "" if value is None else str(value)


def plain(heading: str) -> str:
    """Reduce `User ID`, `userId` and `user_id` to one heading."""
    return "_id" if heading.strip() == "_id" else _NOISE.sub("", heading.lower())


@lru_cache(maxsize=1024)
def find_columns(headings: tuple[str, ...]) -> Columns:
    names = [plain(heading) for heading in headings]
    present = set(names)

    def find(choices: tuple[str, ...], besides: int | None = None) -> int | None:
        places = map(names.index, filter(present.__contains__, choices))
        return next((place for place in places if place != besides), None)

    user, worth = find(_USER + _KEY), find(_WORTH)
    parts = (find(_POCKET + _AMOUNT), find(BANK)) if worth is None else (worth,)
    amounts = tuple(place for place in parts if place is not None)
    if user is not None and amounts:
        for place in (user, *amounts):
            if names.count(names[place]) > 1:
                raise BadBalanceFile(FileFault.UNCLEAR_COLUMN, value=headings[place])
    server = find(_SERVER)
    is_keyed = user is not None and names[user] in ("id", *_KEY) and not amounts and server is None
    return Columns(
        headings,
        user,
        server,
        find(_NAME, besides=user),
        amounts,
        figures=tuple(map(names.index, present.intersection(MONEY))),
        stored=find(_STORED) if is_keyed else None,
        source=" + ".join(names[place] for place in amounts),
    )
