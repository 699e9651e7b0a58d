"""The rows of one transaction: fetched together, changed in memory, and written together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Insert, Table, case, func, literal_column

from domain.economy.accounts import Account
from domain.table.table import TableId
from storage import schema
from storage.db.engines import upsert
from storage.trips import Query, Row, read, write

PlayerKey: TypeAlias = tuple[int, int]  # server, user

ACCOUNT_FIELDS = tuple(field.name for field in fields(Account))
ACCOUNT_COLUMNS = tuple(schema.accounts.c[name] for name in ACCOUNT_FIELDS)


class Scope(NamedTuple):
    """What a change will touch. `servers` are locked; the rest only saves trips to the database."""

    servers: tuple[int, ...] = ()
    table: TableId | None = None
    users: tuple[int, ...] = ()
    receipt: int | None = None
    exclusive: bool = False  # it runs SQL of its own, so it gets a transaction of its own


def table_id(key: TableId) -> str:
    return f"{key.server_id}:{key.channel_id}:{key.owner_id}"


class _Lookup(dict[Any, Any]):
    """One column of a table by its key, with None for a row that is not there."""

    def __init__(self, connection: Connection, table: Table, column: str) -> None:
        (key,) = table.primary_key
        self._connection = connection
        self._query = Query((key, table.c[column]), key)

    def fetch(self, keys: Iterable[Any]) -> None:
        if wanted := list({key for key in keys if key not in self}):
            found = {row[0]: row[-1] for row in read(self._connection, self._query, wanted)}
            self.update(dict.fromkeys(wanted) | found)

    def __missing__(self, key: Any) -> Any:
        self.fetch([key])
        return self[key]


_ACCOUNTS = Query(ACCOUNT_COLUMNS, schema.accounts.c.user_id)


class Batch:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.houses = _Lookup(connection, schema.servers, "house")
        self.snapshots = _Lookup(connection, schema.tables, "snapshot")
        self.receipts = _Lookup(connection, schema.receipts, "id")
        self.breaks = _Lookup(connection, schema.breaks, "until")
        self.accounts: dict[PlayerKey, tuple[Any, ...] | None] = {}
        self.replaced: defaultdict[Table, dict[Any, Row]] = defaultdict(dict)
        self.added: defaultdict[Table, list[Row]] = defaultdict(list)

    def fetch(self, scopes: Sequence[Scope]) -> None:
        self.houses.fetch(server for scope in scopes for server in scope.servers)
        self.snapshots.fetch(table_id(scope.table) for scope in scopes if scope.table)
        self.receipts.fetch(scope.receipt for scope in scopes if scope.receipt)
        self.fetch_accounts(
            (server, user) for scope in scopes for server in scope.servers for user in scope.users
        )

    def fetch_accounts(self, keys: Iterable[PlayerKey]) -> None:
        if wanted := {key for key in keys if key not in self.accounts}:
            self.accounts.update(dict.fromkeys(wanted))
            users = list({user for _, user in wanted})
            for row in read(self.connection, _ACCOUNTS, users):
                if (key := (row[0], row[1])) in wanted:
                    self.accounts[key] = tuple(row)

    def break_of(self, user_id: int) -> float:
        if user_id not in self.breaks:  # only bets ask, but then most of a busy batch will
            self.breaks.fetch([user_id, *(user for _, user in self.accounts)])
        return float(self.breaks[user_id] or 0)

    def flush(self) -> None:
        dialect = self.connection.dialect.name
        for table, by_key in self.replaced.items():
            write(self.connection, replacing(dialect, table), list(by_key.values()))
        for table, rows in self.added.items():
            write(self.connection, _adding(dialect, table), rows)
        self.replaced.clear()
        self.added.clear()


@cache
def replacing(dialect: str, table: Table) -> Insert:
    insert = upsert(dialect, table)
    others = {c.name: insert.excluded[c.name] for c in table.c if not c.primary_key}
    statement: Insert = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=others
    )
    return statement


@cache
def _adding(dialect: str, table: Table) -> Insert:
    """A row of standings adds to the scores that are there. Any other row is new."""
    if table is not schema.standings:
        return table.insert()
    insert = upsert(dialect, table)
    old, new, zero = table.c, insert.excluded, literal_column("0", schema.Int)
    scores = {"net": func.coalesce(old.net, zero) + new.net} | {
        best: case((new[best] > func.coalesce(old[best], zero), new[best]), else_=old[best])
        for best in ("biggest_win", "streak")
    }
    statement: Insert = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=scores
    )
    return statement
