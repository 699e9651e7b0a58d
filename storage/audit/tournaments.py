"""Checking each fee, stake and prize against its tournament, and each stack against its hands."""

from collections import Counter

from sqlalchemy import Connection, func, select

from domain.chips import format_chips
from domain.tournament.tournament import LIVE, MIN_BET, STACK, Stage
from storage.ledger import Kind
from storage.schema import entrants, tournament_hands, tournaments, transfers

_KINDS = (Kind.ENTRY, Kind.ENTRY_REFUND, Kind.ENTRY_SPENT, Kind.PRIZE)


def pools_off_their_transfers(connection: Connection) -> list[str]:
    row = transfers.c
    moved: Counter[tuple[int, str]] = Counter()
    for id, kind, amount in connection.execute(
        select(row.round_id, row.kind, func.sum(row.amount))
        .where(row.kind.in_([kind.value for kind in _KINDS]))
        .group_by(row.round_id, row.kind)
    ):
        moved[id, kind] = int(amount)
    faults = []
    for each in connection.execute(select(tournaments).execution_options(yield_per=500)):
        entered, refunded, spent, paid = (moved.pop((each.id, kind), 0) for kind in _KINDS)
        is_finished = each.stage == Stage.FINISHED
        fees = each.fee * each.entrants if is_finished or each.stage in LIVE else 0
        faults += [
            f"Tournament {each.id}: {what} come to {format_chips(found)}, not {format_chips(due)}."
            for what, found, due in (
                ("the fees taken", entered - refunded, fees),
                ("the fees spent", spent, fees if is_finished else 0),
                ("the prizes", paid, fees + each.prize if is_finished else 0),
            )
            if found != due
        ]
    unknown = sorted({str(id) for id, _ in moved})
    return faults + [f"Tournament {id}: it has transfers, but no record." for id in unknown]


def stacks_off_their_hands(connection: Connection) -> list[str]:
    hand, entrant = tournament_hands.c, entrants.c
    played = (
        select(hand.tournament_id, hand.user_id, func.sum(hand.net).label("net"))
        .group_by(hand.tournament_id, hand.user_id)
        .subquery()
    )
    is_theirs = (played.c.tournament_id == entrant.tournament_id) & (
        played.c.user_id == entrant.user_id
    )
    query = (
        select(entrants, played.c.net, (tournaments.c.hands - entrant.hands).label("unplayed"))
        .join(tournaments, tournaments.c.id == entrant.tournament_id)
        .outerjoin(played, is_theirs)
    )
    return [
        f"Tournament {row.tournament_id}, user {row.user_id}: the stack is not what was won."
        for row in connection.execute(query.execution_options(yield_per=500))
        if row.stack
        != max(STACK + (row.net or 0) - (row.unplayed * MIN_BET if row.place else 0), 0)
    ]
