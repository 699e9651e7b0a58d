"""All the balances of a server at once."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    FromClause,
    MetaData,
    Table,
    Text,
    case,
    func,
    literal,
    select,
    true,
)

from domain.chips import Chips
from domain.economy.accounts import Account
from storage.db.engines import in_bulk
from storage.db.mapper import Row
from storage.db.queries import narrowed, stream, upsert
from storage.ledger import Kind, Pocket
from storage.schema import Int, accounts, leavers, transfers

_IDS_AT_ONCE = 1000
_ROWS_AT_ONCE = 2000  # The event loop waits while they are prepared.

_incoming = Table(
    "incoming",
    MetaData(),
    Column("user_id", Int, primary_key=True, autoincrement=False),
    Column("worth", Int),
    Column("name", Text),
    prefixes=["TEMPORARY"],
)


def all_balances(
    connection: Connection, server_id: int | None
) -> Iterator[tuple[int, int, Chips, str]]:
    """Return rows of server, user, worth and name, with the richest of each server first."""
    row = accounts.c
    query = narrowed(select(row.server_id, row.user_id, row.worth, row.name), server_id=server_id)
    return iter(stream(connection, query.order_by(row.server_id, row.worth.desc(), row.user_id)))


def worths(connection: Connection, server_id: int, user_ids: list[int]) -> dict[int, Chips]:
    """Return the worth of each of these users who has an account in the server."""
    row, found = accounts.c, {}
    query = select(row.user_id, row.server_id, row.worth)
    for start in range(0, len(user_ids), _IDS_AT_ONCE):
        some = query.where(row.user_id.in_(user_ids[start : start + _IDS_AT_ONCE]))
        for user_id, server, worth in connection.execute(some):
            if server == server_id:
                found[user_id] = worth
    return found


def names(connection: Connection, server_id: int, user_ids: list[int]) -> dict[int, str]:
    """Return the stored names of a few players."""
    row = accounts.c
    query = select(row.user_id, row.name).where(
        row.server_id == server_id, row.user_id.in_(user_ids)
    )
    return dict(connection.execute(query).all())


@in_bulk
def set_worths(
    connection: Connection, server_id: int, rows: Iterable[tuple[int, Chips, str]], at: float
) -> None:
    """Set players' worths from rows of user, worth and name.

    A worth must cover the player's stakes. A name is used only if none is stored.
    """
    _incoming.create(connection)
    # The rows are passed as plain tuples, since binding each takes longer than storing it.
    fill, rows = str(_incoming.insert().compile(connection)), iter(rows)
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        connection.exec_driver_sql(fill, some)
    new, old = _incoming.c, accounts.c
    is_theirs = (old.user_id == new.user_id) & (old.server_id == server_id)
    change = new.worth - func.coalesce(old.worth, 0)
    listed = _incoming.outerjoin(accounts, is_theirs)
    _record(connection, server_id, new.user_id, change, listed, Kind.IMPORT, at)

    blank = asdict(Account(server_id, 0))
    opened: dict[str, Any] = {name: literal(blank[name], old[name].type) for name in blank}
    opened |= {"user_id": new.user_id, "name": new.name, "wallet": new.worth, "worth": new.worth}
    # Without a WHERE, SQLite takes ON CONFLICT for part of a join.
    source = select(*opened.values()).where(true())
    insert = upsert(connection, accounts, _merge_worths)
    connection.execute(insert.from_select(list(opened), source))
    _incoming.drop(connection)


def _merge_worths(old: Any, new: Any) -> Row:
    name = case((old.name == "", new.name), else_=old.name)
    return {"worth": new.worth, "wallet": new.worth - old.staked, "name": name}


def reset(connection: Connection, server_id: int, worth: Chips, at: float) -> None:
    """Give each player this worth for a new season. Nothing may be staked."""
    players = select(accounts.c.user_id, accounts.c.worth).filter_by(server_id=server_id).subquery()
    change = literal(worth, Int) - players.c.worth
    # This is not done in bulk, because SQLite's sort would take as much memory as the cache.
    _record(connection, server_id, players.c.user_id, change, players, Kind.SEASON, at)
    _start_afresh(connection, server_id, worth)
    connection.execute(leavers.update().filter_by(server_id=server_id).values(chips=worth))


@in_bulk
def _start_afresh(connection: Connection, server_id: int, worth: Chips) -> None:
    """Write only what has changed since the last season began.

    The worths come first. Once they are equal, their index lists the rows in their stored order.
    """
    row, theirs = accounts.c, accounts.update().filter_by(server_id=server_id)
    connection.execute(theirs.where(row.worth != worth).values(wallet=worth, worth=worth))
    has_played = (row.win_streak != 0) | (row.last_bet != 0)
    connection.execute(theirs.where(has_played).values(win_streak=0, last_bet=0))


def _record(
    connection: Connection,
    server_id: int,
    user_id: ColumnElement[int],
    change: ColumnElement[int],
    players: FromClause,
    kind: Kind,
    at: float,
) -> None:
    """Write, for each of the players, the transfer that `ledger.transfer` would write.

    They are written in the order of the ledger's index, so that each of its pages is written once.
    """
    house, wallet = Pocket.HOUSE.value, Pocket.WALLET.value
    row = {
        "server_id": literal(server_id, Int),
        "user_id": user_id,
        "at": literal(at, transfers.c.at.type),
        "source": case((change > 0, house), else_=wallet),
        "target": case((change > 0, wallet), else_=house),
        "amount": func.abs(change),
        "kind": literal(kind.value),
    }
    rows = select(*row.values()).select_from(players).where(change != 0).order_by(user_id)
    connection.execute(transfers.insert().from_select(list(row), rows))
