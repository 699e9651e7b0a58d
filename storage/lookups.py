"""Plain reads of servers, accounts and tables."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select, true

from domain.economy.accounts import Account
from domain.economy.server_settings import TERMINAL, House
from domain.table.table import Table, TableKey
from storage.db.batch import ACCOUNT_COLUMNS, replacing, table_id
from storage.schema import notes, servers, tables
from storage.snapshots import load_house, load_table


class Shards(NamedTuple):
    """The share of Discord's servers that this process serves. No `ids` means all."""

    total: int = 1
    ids: tuple[int, ...] = ()

    def own(self, server_id: ColumnElement[int]) -> ColumnElement[bool]:
        return (server_id // (1 << 22) % self.total).in_(self.ids) if self.ids else true()


def house(connection: Connection, server_id: int) -> House:
    return load_house(
        connection.scalar(select(servers.c.house).where(servers.c.server_id == server_id))
    )


def account(connection: Connection, server_id: int, user_id: int) -> Account | None:
    query = select(*ACCOUNT_COLUMNS).filter_by(server_id=server_id, user_id=user_id)
    row = connection.execute(query).first()
    return Account(*row) if row else None


def table(connection: Connection, key: TableKey) -> Table:
    snapshot = connection.scalar(select(tables.c.snapshot).where(tables.c.id == table_id(key)))
    return load_table(key, snapshot) if snapshot else Table(key)


def tables_with_stakes(connection: Connection, server_id: int) -> list[TableKey]:
    return _keys(connection, tables.c.server_id == server_id, tables.c.staked > 0)


def tables_due(connection: Connection, now: float, shards: Shards, limit: int) -> list[TableKey]:
    """The longest overdue first. The terminal has no clock."""
    query = (
        select(*_KEY)
        .where(tables.c.deadline <= now, tables.c.server_id != TERMINAL)
        .where(shards.own(tables.c.server_id))
        .order_by(tables.c.deadline)
        .limit(limit)
    )
    return [TableKey(*row) for row in connection.execute(query)]


def tables_with_deadlines(connection: Connection, shards: Shards) -> list[TableKey]:
    ours = shards.own(tables.c.server_id) & (tables.c.server_id != TERMINAL)
    return _keys(connection, tables.c.deadline.is_not(None), ours)


def note(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(notes.c.value).where(notes.c.name == name))
    return value


def set_note(connection: Connection, name: str, value: str) -> None:
    connection.execute(replacing(connection.dialect.name, notes), {"name": name, "value": value})


_KEY = (tables.c.server_id, tables.c.channel_id, tables.c.owner_id)


def _keys(connection: Connection, *conditions: ColumnElement[bool]) -> list[TableKey]:
    return [TableKey(*row) for row in connection.execute(select(*_KEY).where(*conditions))]
