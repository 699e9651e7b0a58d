"""The versions of what is stored as JSON. Each kind has its own, so that it can change alone."""

from typing import Any, NamedTuple

import orjson
from sqlalchemy import Column, Connection, select

from storage import schema
from storage.db.errors import NewerDatabase


class UnknownFormat(ValueError):
    pass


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
        data: dict[str, Any] = orjson.loads(text)
        version = data.pop("format")
        if version > self.version:
            raise UnknownFormat(f"{self.name} format {version}")
        return version, data


TABLE = Format("table", 2, schema.tables.c.snapshot)
SETTINGS = Format("settings", 2, schema.servers.c.house)
PLAYER_STATS = Format("statistics", 2, schema.reports.c.report)

# Loading a damaged text can raise any of these.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


def to_json(data: object) -> str:
    return orjson.dumps(data, default=list).decode()  # `default` is for named tuples.


def refuse_newer(connection: Connection) -> None:
    """Raise `NewerDatabase` if a newer release has stored anything in a format of its own."""
    for format in (TABLE, SETTINGS, PLAYER_STATS):
        known = [format.pattern(version) for version in range(1, format.version + 1)]
        others = select(format.column).where(*map(format.column.not_like, known))
        for text in connection.scalars(others.execution_options(yield_per=100)):
            try:
                format.load(text)
            except UnknownFormat as newer:
                raise NewerDatabase.shown_by(str(newer)) from None
            except UNREADABLE:
                continue  # The audit reports damage. One bad row must not stop every server.
