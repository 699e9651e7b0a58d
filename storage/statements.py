"""The ledger as one player sees it: what changed their worth, and whom they dealt with."""

from collections.abc import Generator, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from domain.chips import Chips
from domain.economy.accounts import Account
from storage.ledger import Kind, Pocket
from storage.schema import accounts, transfers

# A round ends with transfers of these kinds. A push has only a return.
RESULTS = (Kind.WIN, Kind.LOSS, Kind.RETURN)
# These move chips between a player's own pockets.
NO_CHANGE = (
    Kind.STAKE,
    Kind.REFUND,
    Kind.ENTRY,
    Kind.ENTRY_REFUND,
    Kind.PURCHASE_HOLD,
    Kind.PURCHASE_RELEASE,
)


class Change(NamedTuple):
    """One transfer, or a run of rounds."""

    at: float
    amount: Chips
    worth: Chips  # This is after the change.
    kind: Kind | None  # None stands for a run of rounds.
    rounds: int = 0
    note: str | None = None
    other: str | None = None  # This is the other party's name.


class Exchange(NamedTuple):
    """All that went between a player and one other."""

    user_id: int | None  # None stands for all those who have deleted their data.
    name: str | None
    received: Chips
    sent: Chips


def changes(connection: Connection, account: Account) -> Generator[Change, None, None]:
    """Yield each change in the player's worth, newest first. Rows are read as they are used."""
    row = transfers.c
    query = (
        select(row.at, row.kind, row.round_id, row.note, _gain().label("gain"))
        .add_columns(_name(account.server_id, row.other_id).label("other"))
        .where(row.server_id == account.server_id, row.user_id == account.user_id)
        .where(row.kind.not_in([kind.value for kind in NO_CHANGE]))
        .order_by(row.id.desc())
    )
    worth = account.worth
    with connection.execute(query.execution_options(yield_per=200)) as rows:
        for is_run, group in groupby(rows, lambda row: row.kind in RESULTS):
            for change in [_run(group)] if is_run else map(_single, group):
                if change.amount or is_run:
                    yield change._replace(worth=worth)
                    worth -= change.amount


def exchanges(connection: Connection, account: Account) -> list[Exchange]:
    """Return what went to and from each other player, with the largest total first."""
    row, gain = transfers.c, _gain()
    received = func.sum(case((gain > 0, gain), else_=0))
    sent = func.sum(case((gain < 0, -gain), else_=0))
    rows = connection.execute(
        select(row.other_id, _name(account.server_id, row.other_id), received, sent)
        .where(row.server_id == account.server_id, row.user_id == account.user_id)
        .where(row.other_id.is_not(None) | (row.kind == Kind.GIFT.value))
        .group_by(row.other_id)
        .order_by((received + sent).desc(), row.other_id)
    )
    return [Exchange(id, name, int(got), int(gave)) for id, name, got, gave in rows]


def _single(row: Any) -> Change:
    return Change(row.at, row.gain, 0, Kind(row.kind), note=row.note, other=row.other)


def _run(rows: Iterator[Any]) -> Change:
    at = amount = rounds = 0
    for _, of_one_round in groupby(rows, lambda row: row.round_id):
        rounds += 1
        for row in of_one_round:
            at, amount = at or row.at, amount + row.gain
    return Change(at, amount, 0, None, rounds)


def _gain() -> ColumnElement[int]:
    row, house = transfers.c, Pocket.HOUSE.value
    return case((row.source == house, row.amount), (row.target == house, -row.amount), else_=0)


def _name(server_id: int, user_id: ColumnElement[int]) -> ColumnElement[str]:
    query = select(accounts.c.name).filter_by(server_id=server_id, user_id=user_id)
    return query.scalar_subquery()
