"""Each seat of each settled round."""

from collections.abc import Iterator
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, Select, select

from domain.moves import Move
from domain.seats import Outcome
from domain.stats.history import Mistake, PlayedHand, PlayedSeat
from domain.table.round import Round
from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json
from storage.schema import rounds, seats
from storage.snapshots import dump_rules, load_decisions, load_rules
from storage.tables import TableId

ALL_SEATS = select(seats, rounds.c.dealer_cards).join(rounds, rounds.c.id == seats.c.round_id)


def record_seats(unit: UnitOfWork, table_id: TableId, round: Round, at: float) -> None:
    game = round.dealt
    dealer = game.dealer.hand
    for seat in game.seats:
        turn = round.seat_states[seat.player.id]
        hands = [
            [str(wager.hand), wager.stake, wager.outcome(dealer), wager.net(dealer, game.rules)]
            for wager in seat.wagers
        ]
        unit.append(
            seats,
            {
                "round_id": round.id,
                "server_id": table_id.server_id,
                "channel_id": table_id.channel_id,
                "user_id": seat.player.id,
                "at": at,
                "bet": seat.bet,
                "insurance": seat.insurance or 0,
                "net": seat.net(dealer, game.rules),
                "hands": to_json(hands),
                "rules": dump_rules(game.rules),
                "decisions": to_json(turn.decisions),
                "hinted": turn.hinted,
            },
        )


def played(connection: Connection, query: Select[*tuple[Any, ...]]) -> Iterator[PlayedSeat]:
    """`query` narrows `ALL_SEATS`."""
    for row in connection.execute(query.execution_options(yield_per=500)).mappings():
        seat: dict[str, Any] = dict(row)
        seat["hands"] = [
            PlayedHand(cards, stake, Outcome(outcome), net)
            for cards, stake, outcome, net in orjson.loads(row["hands"])
        ]
        seat["rules"] = load_rules(row["rules"])
        seat["decisions"] = load_decisions(orjson.loads(row["decisions"]))
        if row["mistakes"] is not None:
            found = orjson.loads(row["mistakes"])
            seat["mistakes"] = [Mistake(place, Move(best), cost) for place, best, cost in found]
        yield PlayedSeat(**seat)


def recent_seats(
    connection: Connection, server_id: int, user_id: int, *, skip: int, limit: int
) -> list[PlayedSeat]:
    query = ALL_SEATS.where(_of(server_id, user_id)).order_by(seats.c.id.desc())
    return list(played(connection, query.offset(skip).limit(limit)))


def seats_after(
    connection: Connection, server_id: int, user_id: int, seat_id: int
) -> Iterator[PlayedSeat]:
    query = ALL_SEATS.where(_of(server_id, user_id), seats.c.id > seat_id)
    return played(connection, query.order_by(seats.c.id))


def all_seats(connection: Connection, server_id: int | None) -> Iterator[PlayedSeat]:
    query = ALL_SEATS if server_id is None else ALL_SEATS.where(seats.c.server_id == server_id)
    return played(connection, query.order_by(seats.c.id))


def _of(server_id: int, user_id: int) -> ColumnElement[bool]:
    return (seats.c.server_id == server_id) & (seats.c.user_id == user_id)
