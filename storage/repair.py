"""Finding tables whose snapshots cannot be read."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from domain.chips import Chips
from storage import schema, tables
from storage.tables import DamagedTable, TableId


class Survey(NamedTuple):
    damaged: list[TableId]
    stakes: Counter[int]  # This is what each wallet has at the tables that can be read.


def survey(connection: Connection, server_id: int, also: Iterable[TableId]) -> Survey:
    """Read each of the server's tables that holds stakes, and `also` these."""
    found = Survey([], Counter())
    for table_id in {*tables.with_stakes(connection, server_id), *also}:
        try:
            stakes = tables.read(connection, table_id).table.stakes()
            found.stakes.update({} if table_id.tournament_id else stakes)
        except DamagedTable:
            found.damaged.append(table_id)
    return found


def staked(connection: Connection, server_id: int) -> dict[int, Chips]:
    """Return what each player has staked, according to their account."""
    row = schema.accounts.c
    query = select(row.user_id, row.staked).where(row.server_id == server_id, row.staked > 0)
    return {account.user_id: account.staked for account in connection.execute(query)}
