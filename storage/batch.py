"""The rows of one transaction: fetched together, changed in memory, and written together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Executable, Table, bindparam, case, func, select

from domain.accounts import Account
from domain.table import TableKey
from storage import schema
from storage.engines import upsert

Row: TypeAlias = dict[str, Any]
PlayerKey: TypeAlias = tuple[int, int]  # server, user

ACCOUNT_FIELDS = tuple(field.name for field in fields(Account))
ACCOUNT_COLUMNS = [schema.accounts.c[name] for name in ACCOUNT_FIELDS]


class Needs(NamedTuple):
    """What a change will touch. `servers` are locked; the rest only saves trips to the database."""

    servers: tuple[int, ...] = ()
    table: TableKey | None = None
    users: tuple[int, ...] = ()
    receipt: int | None = None
    alone: bool = False  # it runs SQL of its own, so it gets a transaction of its own


def table_id(key: TableKey) -> str:
    return f"{key.server_id}:{key.channel_id}:{key.owner_id}"


class _Lookup(dict[Any, Any]):
    """One column of a table by its key, with None for a row that is not there."""

    def __init__(self, connection: Connection, statement: Executable) -> None:
        self._connection = connection
        self._statement = statement

    def fetch(self, keys: Iterable[Any]) -> None:
        if wanted := list({key for key in keys if key not in self}):
            self.update(dict.fromkeys(wanted))
            self.update(self._connection.execute(self._statement, {"keys": wanted}).all())

    def __missing__(self, key: Any) -> Any:
        self.fetch([key])
        return self[key]


def _by_key(table: Table, column: str) -> Executable:
    (key,) = table.primary_key
    return select(key, table.c[column].label("value")).where(
        key.in_(bindparam("keys", expanding=True))
    )


_HOUSES = _by_key(schema.servers, "house")
_SNAPSHOTS = _by_key(schema.tables, "snapshot")
_RECEIPTS = _by_key(schema.receipts, "id")
_BREAKS = _by_key(schema.breaks, "until")
_ACCOUNTS = select(*ACCOUNT_COLUMNS).where(
    schema.accounts.c.user_id.in_(bindparam("keys", expanding=True))
)


class Batch:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.houses = _Lookup(connection, _HOUSES)
        self.snapshots = _Lookup(connection, _SNAPSHOTS)
        self.receipts = _Lookup(connection, _RECEIPTS)
        self.breaks = _Lookup(connection, _BREAKS)
        self.accounts: dict[PlayerKey, tuple[Any, ...] | None] = {}
        self.replaced: defaultdict[Table, dict[Any, Row]] = defaultdict(dict)
        self.added: defaultdict[Table, list[Row]] = defaultdict(list)

    def fetch(self, all_needs: Sequence[Needs]) -> None:
        self.houses.fetch(server for needs in all_needs for server in needs.servers)
        self.snapshots.fetch(table_id(needs.table) for needs in all_needs if needs.table)
        self.receipts.fetch(needs.receipt for needs in all_needs if needs.receipt)
        self.fetch_accounts(
            (server, user)
            for needs in all_needs
            for server in needs.servers
            for user in needs.users
        )

    def fetch_accounts(self, keys: Iterable[PlayerKey]) -> None:
        if wanted := {key for key in keys if key not in self.accounts}:
            self.accounts.update(dict.fromkeys(wanted))
            users = list({user for _, user in wanted})
            for row in self.connection.execute(_ACCOUNTS, {"keys": users}):
                if row[:2] in wanted:
                    self.accounts[row[:2]] = tuple(row)

    def break_of(self, user_id: int) -> float:
        if user_id not in self.breaks:  # only bets ask, but then most of a busy batch will
            self.breaks.fetch([user_id, *(user for _, user in self.accounts)])
        return float(self.breaks[user_id] or 0)

    def flush(self) -> None:
        dialect = self.connection.dialect.name
        for table, by_key in self.replaced.items():
            self.connection.execute(replacing(dialect, table), list(by_key.values()))
        for table, rows in self.added.items():
            self.connection.execute(_adding(dialect, table), rows)
        self.replaced.clear()
        self.added.clear()


@cache
def replacing(dialect: str, table: Table) -> Executable:
    insert = upsert(dialect, table)
    others = {c.name: insert.excluded[c.name] for c in table.c if not c.primary_key}
    statement: Executable = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=others
    )
    return statement


@cache
def _adding(dialect: str, table: Table) -> Executable:
    """A row of standings adds to the scores that are there. Any other row is new."""
    if table is not schema.standings:
        return table.insert()
    insert = upsert(dialect, table)
    old, new = table.c, insert.excluded
    scores = {"net": func.coalesce(old.net, 0) + new.net} | {
        best: case((new[best] > func.coalesce(old[best], 0), new[best]), else_=old[best])
        for best in ("biggest_win", "streak")
    }
    statement: Executable = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=scores
    )
    return statement
