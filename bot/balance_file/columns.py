"""Which column of a table, or key of an object, holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.balance_file.faults import BadBalanceFile, FileFault

# Each in order of preference.
_PERSON = ("user", "member", "player")
_USER = ("userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "id", *_PERSON)
_SERVER = ("serverid", "guildid")
_NAME = ("name", "displayname", "username", "nickname", "playername", *_PERSON)
_WORTH = ("chips", "total", "totalbalance", "networth")
_POCKET = ("cash", "wallet", "balance", "bal", "money", "coins", "credits", "points", "amount")
_BANK = ("bank", "bankbalance")

_NOISE = re.compile(r"(?<=\w)\s*[(\[](?:chips|coins|usd|eur|gbp)[)\]]|[\W_]")


class Row(NamedTuple):
    number: int
    user: str
    server: str
    name: str
    amounts: list[str]
    columns: "Columns"
    cells: Sequence[str]


@dataclass(frozen=True)
class Columns:
    user: int | None
    server: int | None
    name: int | None
    amounts: tuple[int, ...]
    figures: tuple[int, ...]  # all that count chips, read or not
    source: str

    @property
    def are_enough(self) -> bool:
        return self.user is not None and bool(self.amounts)

    def row(self, number: int, cells: Sequence[str]) -> Row:
        return Row(
            number,
            "" if self.user is None else cells[self.user].strip(),
            "" if self.server is None else cells[self.server].strip(),
            "" if self.name is None else cells[self.name].strip(),
            [cells[place] for place in self.amounts],
            self,
            cells,
        )


def plain(heading: str) -> str:
    """`User ID`, `userId` and `user_id` are one heading."""
    return _NOISE.sub("", heading.lower())


def find_columns(headings: Sequence[str]) -> Columns:
    names = [plain(heading) for heading in headings]

    def find(choices: tuple[str, ...], besides: int | None = None) -> int | None:
        places = (names.index(choice) for choice in choices if choice in names)
        return next((place for place in places if place != besides), None)

    user, worth = find(_USER), find(_WORTH)
    parts = (find(_POCKET), find(_BANK)) if worth is None else (worth,)
    amounts = tuple(place for place in parts if place is not None)
    if user is not None and amounts:
        for place in (user, *amounts):
            if names.count(names[place]) > 1:
                raise BadBalanceFile(FileFault.UNCLEAR_COLUMN, value=headings[place])
    figures = tuple(i for i, name in enumerate(names) if name in _WORTH + _POCKET + _BANK)
    source = " + ".join(names[place] for place in amounts)
    return Columns(user, find(_SERVER), find(_NAME, besides=user), amounts, figures, source)
