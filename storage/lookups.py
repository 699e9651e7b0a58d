"""Plain reads of servers, accounts and tables."""

from sqlalchemy import ColumnElement, Connection, select

from domain.economy.accounts import Account
from domain.economy.server_settings import TERMINAL, ServerSettings
from domain.table.table import Table, TableId
from storage.db.batch import ACCOUNT_COLUMNS, table_id
from storage.schema import servers, tables
from storage.shards import Shards
from storage.snapshots import load_settings, load_table


def settings(connection: Connection, server_id: int) -> ServerSettings:
    return load_settings(
        connection.scalar(select(servers.c.house).where(servers.c.server_id == server_id))
    )


def account(connection: Connection, server_id: int, user_id: int) -> Account | None:
    query = select(*ACCOUNT_COLUMNS).filter_by(server_id=server_id, user_id=user_id)
    row = connection.execute(query).first()
    return Account(*row) if row else None


def table(connection: Connection, key: TableId) -> Table:
    snapshot = connection.scalar(select(tables.c.snapshot).where(tables.c.id == table_id(key)))
    return load_table(key, snapshot) if snapshot else Table(key)


def tables_with_stakes(connection: Connection, server_id: int) -> list[TableId]:
    return _keys(connection, tables.c.server_id == server_id, tables.c.staked > 0)


def tables_due(connection: Connection, now: float, shards: Shards, limit: int) -> list[TableId]:
    """The longest overdue first. The terminal has no clock."""
    query = (
        select(*_KEY)
        .where(tables.c.deadline <= now, tables.c.server_id != TERMINAL)
        .where(shards.own(tables.c.server_id))
        .order_by(tables.c.deadline)
        .limit(limit)
    )
    return [TableId(*row) for row in connection.execute(query)]


def tables_with_deadlines(connection: Connection, shards: Shards) -> list[TableId]:
    ours = shards.own(tables.c.server_id) & (tables.c.server_id != TERMINAL)
    return _keys(connection, tables.c.deadline.is_not(None), ours)


_KEY = (tables.c.server_id, tables.c.channel_id, tables.c.owner_id)


def _keys(connection: Connection, *conditions: ColumnElement[bool]) -> list[TableId]:
    return [TableId(*row) for row in connection.execute(select(*_KEY).where(*conditions))]
