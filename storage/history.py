"""Settled rounds, and the retired shoes that they came from."""

from collections.abc import Iterator
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, Select, select

from domain.cards import spell
from domain.moves import Move
from domain.seats import Outcome
from domain.stats.history import Mistake, PlayedHand, PlayedSeat
from domain.table.events import Ended
from domain.table.proof import DealtRound, Proof
from domain.table.shoe import Shoe, seal
from domain.table.table import TableKey
from storage.db.unit_of_work import Books
from storage.schema import rounds, seats, shoes
from storage.snapshots import dump_rules, load_decisions, load_rules, to_json

ALL_SEATS = select(seats, rounds.c.dealer_cards).join(rounds, rounds.c.id == seats.c.round_id)


def record_round(books: Books, key: TableKey, ended: Ended, at: float) -> None:
    """Of a cancelled round, only the cards: its shoe's proof needs them."""
    round, game = ended.round, ended.round.dealt
    dealer = game.dealer.hand
    books.add(
        rounds,
        {
            "id": round.id,
            "shoe_id": ended.shoe_id,
            "start": ended.start,
            "cards": spell(ended.cards),
            "dealer_cards": str(dealer),
        },
    )
    for seat in () if round.cancelled else game.seats:
        turn = round.turns[seat.player.id]
        hands = [
            [str(wager.hand), wager.stake, wager.outcome(dealer), wager.net(dealer, game.rules)]
            for wager in seat.wagers
        ]
        books.add(
            seats,
            {
                "round_id": round.id,
                "server_id": key.server_id,
                "channel_id": key.channel_id,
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


def record_shoe(books: Books, server_id: int, shoe: Shoe) -> None:
    """From here on its seed is public."""
    books.add(
        shoes,
        {
            "id": shoe.id,
            "server_id": server_id,
            "hash": seal(shoe.seed),
            "seed": shoe.seed.hex(),
            "decks": shoe.decks,
            "sealed_ahead": shoe.sealed_ahead,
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


def proof_by_id(connection: Connection, shoe_id: int) -> Proof | None:
    return next(_proofs(connection, shoes.c.id == shoe_id), None)


def proof_by_seal(connection: Connection, server_id: int, start: str) -> Proof | None:
    """`start` is the first hexadecimal digits of the seal."""
    between = shoes.c.hash.between(start.ljust(64, "0"), start.ljust(64, "f"))
    return next(_proofs(connection, shoes.c.server_id == server_id, between), None)


def all_proofs(connection: Connection) -> Iterator[Proof]:
    return _proofs(connection)


def _of(server_id: int, user_id: int) -> ColumnElement[bool]:
    return (seats.c.server_id == server_id) & (seats.c.user_id == user_id)


def _proofs(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[Proof]:
    for shoe in connection.execute(select(shoes).where(*conditions)).all():
        hands: dict[int, list[str]] = {}
        cards = {}
        for row in connection.execute(
            select(rounds.c.id, rounds.c.cards, rounds.c.dealer_cards, seats.c.hands)
            .outerjoin(seats, seats.c.round_id == rounds.c.id)
            .where(rounds.c.shoe_id == shoe.id)
            .order_by(rounds.c.start, seats.c.id)
        ):
            cards[row.id] = row.cards
            held = hands.setdefault(row.id, [row.dealer_cards])
            held += [hand[0] for hand in orjson.loads(row.hands or "[]")]
        dealt = tuple(DealtRound(cards[id], tuple(hands[id])) for id in cards)
        yield Proof(shoe.hash, shoe.seed, str(shoe.id), shoe.decks, shoe.sealed_ahead, dealt)
