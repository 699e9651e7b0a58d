"""Each seat of each settled round."""

import logging
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, RowMapping, Select, select

from domain.game import Game
from domain.seats import Seat
from domain.stats.history import PlayedHand, PlayedSeat
from domain.strategy.card_counts import POINTS
from domain.strategy.grading import Mistake
from domain.table.round import Decision, Round
from storage.db.unit_of_work import UnitOfWork
from storage.formats import UNREADABLE, Damaged, to_json
from storage.schema import rounds, seats
from storage.snapshots import dump_rules, load_rules
from storage.tables import TableId

log = logging.getLogger(__name__)

ALL_SEATS = select(seats, rounds.c.dealer_cards).join(rounds, rounds.c.id == seats.c.round_id)


def record_seats(unit: UnitOfWork, table_id: TableId, round: Round) -> None:
    game = round.dealt
    for seat in game.seats:
        state = round.seat_states[seat.player.id]
        unit.append(
            seats,
            {
                "round_id": round.id,
                "server_id": table_id.server_id,
                "channel_id": table_id.channel_id,
                "user_id": seat.player.id,
                "at": unit.now,
                "bet": seat.bet,
                "insurance": seat.insurance or 0,
                "net": game.net(seat.player),
                "hands": dump_hands(game, seat),
                "rules": dump_rules(game.rules),
                "decisions": to_json(state.decisions),
                "hinted": state.hinted,
                "side": seat.side,
                "side_net": seat.side_net,
            },
        )


def dump_hands(game: Game, seat: Seat) -> str:
    dealer = game.dealer.hand
    return to_json(
        [
            [str(wager.hand), wager.stake, wager.outcome(dealer), wager.net(dealer, game.rules)]
            for wager in seat.wagers
        ]
    )


def load_decisions(text: str) -> list[Decision]:
    decisions = msgspec.json.decode(text, type=list[Decision])
    for (cards, upcard, moves, _), move, _ in decisions:
        is_a_hand = len(cards) > 1 and sum(cards) <= 21 and {*cards, upcard}.issubset(POINTS)
        if not is_a_hand or move not in moves:
            raise Damaged("no player can have made this decision")
    return decisions


def load_seat(row: RowMapping) -> PlayedSeat | None:
    """Return the seat in a row of `ALL_SEATS`, or None if the row is damaged."""
    seat: dict[str, Any] = dict(row)
    try:
        seat["hands"] = msgspec.json.decode(row["hands"], type=list[PlayedHand])
        if not seat["hands"]:
            raise Damaged("a seat has at least one hand")
        seat["rules"] = load_rules(row["rules"])
        seat["decisions"] = load_decisions(row["decisions"])
        if row["mistakes"] is not None:
            seat["mistakes"] = msgspec.json.decode(row["mistakes"], type=list[Mistake])
    except UNREADABLE as error:
        log.warning("Seat %s cannot be read, and is left out: %r", row["id"], error)
        return None
    return PlayedSeat(**seat)


def _played(connection: Connection, query: Select[*tuple[Any, ...]]) -> Iterator[PlayedSeat]:
    rows = connection.execute(query.execution_options(yield_per=500)).mappings()
    return filter(None, map(load_seat, rows))


def recent_seats(
    connection: Connection, server_id: int, user_id: int, *, skip: int, limit: int
) -> list[PlayedSeat]:
    query = ALL_SEATS.where(_of(server_id, user_id)).order_by(seats.c.id.desc())
    return list(_played(connection, query.offset(skip).limit(limit)))


def seats_after(
    connection: Connection, server_id: int, user_id: int, seat_id: int
) -> Iterator[PlayedSeat]:
    query = ALL_SEATS.where(_of(server_id, user_id), seats.c.id > seat_id)
    return _played(connection, query.order_by(seats.c.id))


def latest_seats(
    connection: Connection, server_id: int, user_id: int | None, limit: int
) -> Iterator[PlayedSeat]:
    """Return the latest seats of one player, or else of the whole server."""
    own = seats.alias()
    ids = select(own.c.id).filter_by(server_id=server_id).order_by(own.c.id.desc()).limit(limit)
    ids = ids.filter_by(user_id=user_id) if user_id else ids
    return _played(connection, ALL_SEATS.where(seats.c.id.in_(ids)))


def all_seats(connection: Connection, server_id: int | None) -> Iterator[PlayedSeat]:
    query = ALL_SEATS if server_id is None else ALL_SEATS.where(seats.c.server_id == server_id)
    return _played(connection, query.order_by(seats.c.id))


def _of(server_id: int, user_id: int) -> ColumnElement[bool]:
    return (seats.c.server_id == server_id) & (seats.c.user_id == user_id)
