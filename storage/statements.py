"""The ledger as one player sees it: what changed their worth, and whom they dealt with."""

from collections import Counter
from collections.abc import Generator, Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, case, exists, func, select

from domain.chips import Chips
from domain.economy.accounts import Account
from storage.ledger import GAIN, Kind
from storage.schema import accounts, entrants, tournaments, transfers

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

_Amount: TypeAlias = tuple[int | None, str | None, Chips]  # Another player's id and name lead it.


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
    received: Chips  # The player got this from the other, in gifts and duels.
    sent: Chips
    fees: Chips = 0  # The other's fees paid this much of the player's prizes in tournaments.


def changes(connection: Connection, account: Account) -> Generator[Change, None, None]:
    """Yield each change in the player's worth, newest first. Rows are read as they are used."""
    row = transfers.c
    query = (
        select(row.at, row.kind, row.round_id, row.note, GAIN.label("gain"))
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
    """Return what came from each other player, and what went to them."""
    received: Counter[int | None] = Counter()
    sent: Counter[int | None] = Counter()
    names: dict[int | None, str | None] = {}
    for other_id, name, gain in _gifts_and_duels(connection, account):
        names[other_id] = name
        (received if gain > 0 else sent)[other_id] += abs(gain)
    fees: Counter[int | None] = Counter()
    for other_id, name, share in _shares_of_prizes(connection, account):
        names[other_id] = name
        fees[other_id] += share
    return [Exchange(id, name, received[id], sent[id], fees[id]) for id, name in names.items()]


def _gifts_and_duels(connection: Connection, account: Account) -> Iterator[_Amount]:
    """A duel's stake and its prize are added up, so that only what changed hands counts."""
    row, is_gift = transfers.c, transfers.c.kind == Kind.GIFT.value
    rows = connection.execute(
        select(row.other_id, _name(account.server_id, row.other_id), func.sum(GAIN))
        .where(row.server_id == account.server_id, row.user_id == account.user_id)
        .where(row.other_id.is_not(None) | is_gift)
        .group_by(row.other_id, row.round_id, case((is_gift, row.source)))
        .order_by(row.other_id)
    )
    return ((id, name, int(gain)) for id, name, gain in rows)


def _shares_of_prizes(connection: Connection, account: Account) -> Iterator[_Amount]:
    """Each fee in a tournament's pool paid the same share of the player's prize."""
    entrant, row, server_id = entrants.c, transfers.c, account.server_id
    won = (
        select(tournaments, entrant.prize.label("won"))
        .join(entrants, entrant.tournament_id == tournaments.c.id)
        .where(entrant.server_id == server_id, entrant.user_id == account.user_id)
        .where(entrant.prize > 0, tournaments.c.fee > 0, ~tournaments.c.is_duel)
    )
    # Until version 1.2, the fee of an entrant who played no hand was spent too.
    was_spent = exists().where(
        row.server_id == server_id,
        row.user_id == entrant.user_id,
        row.round_id == entrant.tournament_id,
        row.kind == Kind.ENTRY_SPENT.value,
    )
    others = select(entrant.user_id, _name(server_id, entrant.user_id)).where(
        entrant.user_id != account.user_id, (entrant.hands > 0) | was_spent
    )
    for each in connection.execute(won).all():
        share = each.won * each.fee // (each.fee * each.entrants + each.prize)
        payers = connection.execute(others.where(entrant.tournament_id == each.id)).all()
        yield from ((id, name, share) for id, name in payers)
        if deleted := each.entrants - 1 - len(payers):
            yield None, None, share * deleted


def _single(row: Any) -> Change:
    return Change(row.at, row.gain, 0, Kind(row.kind), note=row.note, other=row.other)


def _run(rows: Iterator[Any]) -> Change:
    at = amount = rounds = 0
    for _, of_one_round in groupby(rows, lambda row: row.round_id):
        rounds += 1
        for row in of_one_round:
            at, amount = at or row.at, amount + row.gain
    return Change(at, amount, 0, None, rounds)


def _name(server_id: int, user_id: ColumnElement[int]) -> ColumnElement[str]:
    query = select(accounts.c.name).filter_by(server_id=server_id, user_id=user_id)
    return query.scalar_subquery()
