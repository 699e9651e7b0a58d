"""Kinds of statement that many features need."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Connection, Insert, Result, Select, Table, select, tuple_
from sqlalchemy.dialects import sqlite

from storage.db.mapper import Row

Query: TypeAlias = Select[*tuple[Any, ...]]
# It takes the columns of the stored row and of the new one, and returns the values to set.
Merge: TypeAlias = Callable[[Any, Any], Row]


def narrowed(query: Query, **values: int | None) -> Query:
    """This is `filter_by`, except that None matches every row."""
    return query.filter_by(**{name: value for name, value in values.items() if value is not None})


def stream(connection: Connection, query: Query) -> Result[*tuple[Any, ...]]:
    """Read the rows as they are used, since there may be too many to hold."""
    return connection.execute(query.execution_options(yield_per=500))


def at_most(limit: int, table: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """Match only so many of the rows, since PostgreSQL has no LIMIT for UPDATE or DELETE."""
    key = table.primary_key.columns
    return tuple_(*key).in_(select(*key).where(*conditions).limit(limit))


def overwrite(connection: Connection, table: Table, rows: list[Row]) -> None:
    """Insert the rows, each in place of any that has its key."""
    has_values = len(table.columns) > len(table.primary_key)
    connection.execute(upsert(connection, table, _take_new if has_values else None), rows)


def upsert(connection: Connection, table: Table, merge: Merge | None) -> Insert:
    """Return an insert that merges a row into the one with its key. With no `merge`, that fails."""
    return _upsert(connection.dialect.name, table, merge)


@cache
def _upsert(dialect: str, table: Table, merge: Merge | None) -> Insert:
    if merge is None:
        return table.insert()
    if dialect == "sqlite":
        insert: Any = sqlite.insert(table)
    else:
        from sqlalchemy.dialects import postgresql

        insert = postgresql.insert(table)
    statement: Insert = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=merge(table.c, insert.excluded)
    )
    return statement


def _take_new(old: Any, new: Any) -> Row:
    return {column.name: new[column.name] for column in old if not column.primary_key}
