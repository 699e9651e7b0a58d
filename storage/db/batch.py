"""The rows of one transaction: fetched together, changed in memory, and written together."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table, bindparam, select

from storage.db.mapper import Key, Ref, Row
from storage.db.queries import Merge, Query, overwrite, upsert


class Batch:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._rows: dict[Ref[Any], Row | None] = {}
        self._replaced: defaultdict[Table, dict[Key, Row]] = defaultdict(dict)
        self._appended: defaultdict[tuple[Table, Merge | None], list[Row]] = defaultdict(list)

    def fetch(self, refs: Iterable[Ref[Any]]) -> None:
        """Read the rows that are not known yet, with one query for each table."""
        wanted: defaultdict[Table, dict[Key, Ref[Any]]] = defaultdict(dict)
        for ref in refs:
            if ref not in self._rows:
                wanted[ref.mapper.table][ref.key] = ref
        for table, by_key in wanted.items():
            columns, names = table.columns.keys(), table.primary_key.columns.keys()
            firsts = list({key[0] for key in by_key})
            result = self.connection.execute(_selecting(table), {"firsts": firsts})
            self._rows.update(dict.fromkeys(by_key.values()))
            for values in result.all():
                row = dict(zip(columns, values, strict=True))
                if found := by_key.get(tuple([row[name] for name in names])):
                    self._rows[found] = row

    def row(self, ref: Ref[Any]) -> Row | None:
        if ref not in self._rows:
            self.fetch([ref])
        return self._rows[ref]

    def replace(self, ref: Ref[Any], row: Row) -> None:
        if row != self._rows.get(ref):
            self._rows[ref] = self._replaced[ref.mapper.table][ref.key] = row

    def append(self, table: Table, row: Row, merge: Merge | None) -> None:
        self._appended[table, merge].append(row)

    def flush(self) -> None:
        for table, by_key in self._replaced.items():
            overwrite(self.connection, table, list(by_key.values()))
        for (table, merge), rows in self._appended.items():
            self.connection.execute(upsert(self.connection, table, merge), rows)
        self._replaced.clear()
        self._appended.clear()

    def expire(self) -> None:
        """Forget the rows that were read, since SQL from elsewhere may have changed them."""
        self._rows.clear()


@cache
def _selecting(table: Table) -> Query:
    """Search by the key's first column alone, because SQLite scans a table for a list of pairs."""
    first, *_ = table.primary_key
    return select(table).where(first.in_(bindparam("firsts", expanding=True)))
