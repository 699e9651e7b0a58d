"""Each seat of each settled round."""

import logging
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, RowMapping, select

from domain.card_sets import Stock
from domain.seats import Seat
from domain.stats.history import PlayedHand, PlayedSeat
from domain.strategy.card_counts import POINTS
from domain.strategy.grading import Mistake
from domain.table.round import Decision, Round
from storage.db.mapper import Row
from storage.db.queries import Query, narrowed, stream
from storage.db.unit_of_work import UnitOfWork
from storage.formats import UNREADABLE, Damaged, to_json
from storage.schema import rounds, seats
from storage.snapshots import dump_rules, load_rules
from storage.tables import TableId

log = logging.getLogger(__name__)

_CARDS = frozenset(map(str, Stock()))
ALL_SEATS = select(seats, rounds.c.dealer_cards).join(rounds, rounds.c.id == seats.c.round_id)


def record_seats(unit: UnitOfWork, table_id: TableId, round: Round) -> None:
    for seat in round.dealt.seats:
        row = dump_play(round, seat, unit.now) | {
            "server_id": table_id.server_id,
            "channel_id": table_id.channel_id,
            "insurance": seat.insurance or 0,
            "rules": dump_rules(round.dealt.rules),
            "hinted": round.seat_states[seat.player.id].hinted,
            "side": seat.side,
            "side_net": seat.side_net,
        }
        unit.append(seats, row)


def dump_play(round: Round, seat: Seat, at: float) -> Row:
    """Return the columns that a seat and a tournament's hand have in common."""
    game, dealer = round.dealt, round.dealt.dealer.hand
    hands = [
        [str(wager.hand), wager.stake, wager.outcome(dealer), wager.net(dealer, game.rules)]
        for wager in seat.wagers
    ]
    return {
        "round_id": round.id,
        "user_id": seat.player.id,
        "at": at,
        "bet": seat.bet,
        "net": game.net(seat.player),
        "hands": to_json(hands),
        "decisions": to_json(round.seat_states[seat.player.id].decisions),
    }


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
        for cards in (row["dealer_cards"], *(hand.cards for hand in seat["hands"])):
            if not _CARDS.issuperset(cards.split(" ")):
                raise Damaged("a hand has only the cards of a deck")
        seat["rules"] = load_rules(row["rules"])
        seat["decisions"] = load_decisions(row["decisions"])
        if row["mistakes"] is not None:
            seat["mistakes"] = msgspec.json.decode(row["mistakes"], type=list[Mistake])
    except UNREADABLE as error:
        log.warning("Seat %s cannot be read, and is left out: %r", row["id"], error)
        return None
    return PlayedSeat(**seat)


def _played(connection: Connection, query: Query) -> Iterator[PlayedSeat]:
    return filter(None, map(load_seat, stream(connection, query).mappings()))


def recent_seats(
    connection: Connection, server_id: int, user_id: int, *, skip: int, limit: int
) -> list[PlayedSeat]:
    query = ALL_SEATS.filter_by(server_id=server_id, user_id=user_id).order_by(seats.c.id.desc())
    return list(_played(connection, query.offset(skip).limit(limit)))


def seats_after(
    connection: Connection, server_id: int, user_id: int, seat_id: int
) -> Iterator[PlayedSeat]:
    query = ALL_SEATS.filter_by(server_id=server_id, user_id=user_id).where(seats.c.id > seat_id)
    return _played(connection, query.order_by(seats.c.id))


def latest_seats(
    connection: Connection, server_id: int, user_id: int | None, limit: int
) -> Iterator[PlayedSeat]:
    """Return the latest seats of one player, or else of the whole server."""
    ids = narrowed(select(seats.c.id), server_id=server_id, user_id=user_id)
    latest = ids.order_by(seats.c.id.desc()).limit(limit)
    return _played(connection, ALL_SEATS.where(seats.c.id.in_(latest)))


def all_seats(connection: Connection, server_id: int | None) -> Iterator[PlayedSeat]:
    return _played(connection, narrowed(ALL_SEATS, server_id=server_id).order_by(seats.c.id))
