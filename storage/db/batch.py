"""The rows of one transaction: fetched together, changed in memory, and written together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import Connection, Insert, Select, Table, bindparam, select

from storage.db.engines import upsert
from storage.db.mapper import Key, Ref, Row

# It takes the columns of the stored row and of the new one, and returns the values to set.
Merge: TypeAlias = Callable[[Any, Any], Row]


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
        dialect = self.connection.dialect.name
        for table, by_key in self._replaced.items():
            self.connection.execute(replacing(dialect, table), list(by_key.values()))
        for (table, merge), rows in self._appended.items():
            self.connection.execute(_inserting(dialect, table, merge), rows)
        self._replaced.clear()
        self._appended.clear()

    def expire(self) -> None:
        """Forget the rows that were read, since SQL from elsewhere may have changed them."""
        self._rows.clear()


def replacing(dialect: str, table: Table) -> Insert:
    """Return an insert that overwrites the row with the same key."""
    has_values = len(table.columns) > len(table.primary_key)
    return _inserting(dialect, table, _overwrite if has_values else None)


def _overwrite(old: Any, new: Any) -> Row:
    return {column.name: new[column.name] for column in old if not column.primary_key}


@cache
def _inserting(dialect: str, table: Table, merge: Merge | None) -> Insert:
    if merge is None:
        return table.insert()
    insert = upsert(dialect, table)
    statement: Insert = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=merge(table.c, insert.excluded)
    )
    return statement


@cache
def _selecting(table: Table) -> Select[*tuple[Any, ...]]:
    """Search by the key's first column alone, because SQLite scans a table for a list of pairs."""
    first, *_ = table.primary_key
    return select(table).where(first.in_(bindparam("firsts", expanding=True)))
