"""All the balances of a server at once."""

from collections.abc import Iterator

from sqlalchemy import Connection, case, func, literal, select

from domain.chips import Chips
from storage.ledger import Kind, Pocket
from storage.schema import Int, accounts, leavers, transfers

_IDS_AT_ONCE = 1000


def all_balances(
    connection: Connection, server_id: int | None
) -> Iterator[tuple[int, int, Chips, str]]:
    """Server, user, worth and name; the richest of each server first."""
    row = accounts.c
    query = select(row.server_id, row.user_id, row.worth, row.name)
    if server_id is not None:
        query = query.filter_by(server_id=server_id)
    query = query.order_by(row.server_id, row.worth.desc(), row.user_id)
    return iter(connection.execute(query.execution_options(yield_per=1000)))


def worths(connection: Connection, server_id: int, user_ids: list[int]) -> dict[int, Chips]:
    """Of those who have an account."""
    row, found = accounts.c, {}
    query = select(row.user_id, row.server_id, row.worth)
    for start in range(0, len(user_ids), _IDS_AT_ONCE):
        some = query.where(row.user_id.in_(user_ids[start : start + _IDS_AT_ONCE]))
        for user_id, server, worth in connection.execute(some):
            if server == server_id:
                found[user_id] = worth
    return found


def reset(connection: Connection, server_id: int, worth: Chips, at: float) -> None:
    """Give each player this worth for a new season. Nothing may be staked."""
    row, start = accounts.c, literal(worth, Int)
    house, wallet = Pocket.HOUSE.value, Pocket.WALLET.value
    changes = select(
        row.server_id,
        row.user_id,
        literal(at),
        case((row.wallet < start, house), else_=wallet),
        case((row.wallet < start, wallet), else_=house),
        func.abs(row.wallet - start),
        literal(Kind.SEASON.value),
    ).where(row.server_id == server_id, row.wallet != start)
    columns = ["server_id", "user_id", "at", "source", "target", "amount", "kind"]
    connection.execute(transfers.insert().from_select(columns, changes))
    connection.execute(
        accounts.update()
        .filter_by(server_id=server_id)
        .values(wallet=worth, worth=worth, win_streak=0, last_bet=0)
    )
    connection.execute(leavers.update().filter_by(server_id=server_id).values(chips=worth))
