"""The ledger as one player sees it: what changed their worth, and whom they dealt with."""

from collections import Counter
from collections.abc import Generator, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, exists, func, select

from domain.chips import Chips
from domain.economy.accounts import Account
from storage.db.queries import stream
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


class Change(NamedTuple):
    """One transfer, or a run of rounds."""

    at: float
    amount: Chips
    worth: Chips  # This is after the change.
    kind: Kind | None  # None stands for a run of rounds.
    rounds: int = 0
    note: str | None = None
    other: str | None = None  # This is the other party's name.


class Party(NamedTuple):
    user_id: int | None  # None stands for all those who have deleted their data.
    name: str | None


class Exchanges(NamedTuple):
    """The chips that went between a player and each other party."""

    received: Counter[Party]  # These two are gifts and duels.
    sent: Counter[Party]
    fees: Counter[Party]  # Their fees paid this much of the player's prizes in tournaments.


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
    with stream(connection, query) as rows:
        for is_run, group in groupby(rows, lambda row: row.kind in RESULTS):
            for change in [_run(group)] if is_run else map(_single, group):
                if change.amount or is_run:
                    yield change._replace(worth=worth)
                    worth -= change.amount


def exchanges(connection: Connection, account: Account) -> Exchanges:
    """A duel's stake and its prize are added up, so that only what changed hands counts."""
    row, is_gift = transfers.c, transfers.c.kind == Kind.GIFT.value
    gifts_and_duels = (
        select(row.other_id, _name(account.server_id, row.other_id), func.sum(GAIN))
        .where(row.server_id == account.server_id, row.user_id == account.user_id)
        .where(row.other_id.is_not(None) | is_gift)
        .group_by(row.other_id, row.round_id, case((is_gift, row.source)))
        .order_by(row.other_id)
    )
    found = Exchanges(Counter(), Counter(), _shares_of_prizes(connection, account))
    for other_id, name, gain in connection.execute(gifts_and_duels):
        (found.received if gain > 0 else found.sent)[Party(other_id, name)] += abs(int(gain))
    return found


def _shares_of_prizes(connection: Connection, account: Account) -> Counter[Party]:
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
    shares: Counter[Party] = Counter()
    for each in connection.execute(won).all():
        share = each.won * each.fee // (each.fee * each.entrants + each.prize)
        payers = connection.execute(others.where(entrant.tournament_id == each.id)).all()
        shares.update({Party(*payer): share for payer in payers})
        shares[Party(None, None)] += share * (each.entrants - 1 - len(payers))
    return shares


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
