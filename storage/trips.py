"""A batch's statements, in few trips to the database.

Through SQLAlchemy, a statement is three or four hops to aiosqlite's thread, which cost more than
all else in a press. So on SQLite, the compiled statement goes to aiosqlite itself, in one hop.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Column, Connection, Insert, Select, bindparam, column, func, select
from sqlalchemy.dialects import sqlite

from storage.db.engines import is_sqlite, on_driver
from storage.snapshots import to_json

Row: TypeAlias = dict[str, Any]

_NAMED = sqlite.dialect(paramstyle="named")


class Query(NamedTuple):
    """The rows whose `key` is among some values."""

    columns: tuple[Column[Any], ...]
    key: Column[Any]


def read(connection: Connection, query: Query, keys: list[Any]) -> Iterable[Sequence[Any]]:
    if not is_sqlite(connection):
        return connection.execute(select(*query.columns).where(query.key.in_(keys))).all()
    sql, values = _select_sql(query), {"keys": to_json(keys)}
    return on_driver(connection, lambda driver: driver.execute_fetchall(sql, values))


def write(connection: Connection, insert: Insert, rows: list[Row]) -> None:
    """The rows must all have the same columns, and `insert` no values of its own."""
    if not is_sqlite(connection):
        connection.execute(insert, rows)
        return
    sql = _insert_sql(insert, tuple(rows[0]))
    on_driver(connection, lambda driver: driver.executemany(sql, rows))


@cache
def _select_sql(query: Query) -> str:
    keys: Select[Any] = select(column("value")).select_from(func.json_each(bindparam("keys")))
    return str(select(*query.columns).where(query.key.in_(keys)).compile(dialect=_NAMED))


@cache
def _insert_sql(insert: Insert, columns: tuple[str, ...]) -> str:
    return str(insert.compile(dialect=_NAMED, column_keys=list(columns)))
