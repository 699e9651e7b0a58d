"""What is stored as JSON. Each kind has its own version, so that it can change alone."""

from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy import Column, Connection, select

from domain.strategy.card_counts import TooManyCopies
from storage import schema
from storage.db.errors import NewerDatabase
from storage.db.mapper import Codec
from storage.db.queries import stream

T = TypeVar("T")


class UnknownFormat(Exception):
    """A newer release wrote the text, and can still read it."""


class Damaged(Exception):
    """The text has the right shape, but no release would have written it."""


# Damage is repaired, which a bug must never be. So a loader has msgspec check the text's shape
# before it uses any of it, and errors such as `KeyError` and `TypeError` are not listed here.
# Only grading finds that a stored hand has more copies of a card than its shoe.
UNREADABLE = (msgspec.DecodeError, Damaged, TooManyCopies)


class Format(NamedTuple):
    name: str
    version: int  # This is the newest version. Each earlier one must still load.
    column: Column[str]

    def dump(self, data: dict[str, Any]) -> str:
        return to_json({"format": self.version, **data})

    @staticmethod
    def pattern(version: int) -> str:
        """Return the pattern for SQL's LIKE that matches what `dump` wrote in this version."""
        return f'{{"format":{version},%'

    def load(self, text: str) -> tuple[int, dict[str, Any]]:
        """Return the version that the text was written in, and its data."""
        data = msgspec.json.decode(text, type=dict[str, Any])
        version = msgspec.convert(data.pop("format", None), int)
        if version > self.version:
            raise UnknownFormat(f"{self.name} format {version}")
        return version, data


TABLE = Format("table", 3, schema.tables.c.snapshot)
SETTINGS = Format("settings", 3, schema.servers.c.house)
PLAYER_STATS = Format("statistics", 2, schema.reports.c.report)


def to_json(data: object) -> str:
    return msgspec.json.encode(data).decode()


def as_json(kind: object) -> Codec:
    return Codec(msgspec.json.Decoder(kind).decode, to_json)


def to_dataclass(data: dict[str, Any], kind: type[T]) -> T:
    """msgspec alone would pass over a damaged name, and give its field the default."""
    if unknown := data.keys() - kind.__annotations__.keys():
        raise Damaged(f"{kind.__name__} has no field {min(unknown)!r}")
    return msgspec.convert(data, kind)


def refuse_newer(connection: Connection) -> None:
    """Raise `NewerDatabase` if a newer release has stored anything in a format of its own."""
    for format in (TABLE, SETTINGS, PLAYER_STATS):
        known = [format.pattern(version) for version in range(1, format.version + 1)]
        others = select(format.column).where(*map(format.column.not_like, known))
        for text in stream(connection, others).scalars():
            try:
                format.load(text)
            except UnknownFormat as newer:
                raise NewerDatabase.shown_by(str(newer)) from None
            except UNREADABLE:
                continue  # The audit reports damage. One bad row must not stop every server.
