"""Retired shoes, and the proofs that are built from them."""

from collections.abc import Iterator
from itertools import groupby

import msgspec
from sqlalchemy import Connection, select

from domain.cards import spell
from domain.table.events import Ended
from domain.table.proof import DealtRound, Proof
from domain.table.shoe import Shoe, seal
from storage.db.queries import Query
from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json
from storage.schema import rounds, seats, shoes

_SHOES_AT_ONCE = 200


def record_cards(unit: UnitOfWork, ended: Ended) -> None:
    """A shoe's proof needs the cards of each round, even of one that was cancelled."""
    dealt = DealtRound.of(ended.round, spell(ended.cards))
    row = {
        "id": ended.round.id,
        "shoe_id": ended.shoe_id,
        "start": ended.start,
        "cards": dealt.cards,
        "dealer_cards": dealt.hands[0],
        "hands": to_json(dealt.hands[1:]),
        "dealt_to": dealt.dealt_to,
    }
    unit.append(rounds, row)


def record_shoe(unit: UnitOfWork, server_id: int, shoe: Shoe) -> None:
    """Store a retired shoe. From here on, its seed is public."""
    row = {
        "id": shoe.id,
        "server_id": server_id,
        "hash": seal(shoe.seed),
        "seed": shoe.seed.hex(),
        "decks": shoe.decks,
        "sealed_ahead": shoe.sealed_ahead,
    }
    unit.append(shoes, row)


def proof_by_id(connection: Connection, shoe_id: int) -> Proof | None:
    return next(_proofs(connection, select(shoes).filter_by(id=shoe_id)), None)


def proof_by_seal(connection: Connection, server_id: int, start: str) -> Proof | None:
    """`start` is the first hexadecimal digits of the seal."""
    between = shoes.c.hash.between(start.ljust(64, "0"), start.ljust(64, "f"))
    query = select(shoes).where(shoes.c.server_id == server_id, between)
    return next(_proofs(connection, query), None)


def all_proofs(connection: Connection) -> Iterator[Proof]:
    """Read a page at a time, and end the transaction after each.

    Checking a million shoes takes long, and SQLite's write-ahead log would grow all that time.
    """
    first_page = query = select(shoes).order_by(shoes.c.id).limit(_SHOES_AT_ONCE)
    while page := list(_proofs(connection, query)):
        connection.rollback()
        yield from page
        query = first_page.where(shoes.c.id > int(page[-1].bet_id))


def _proofs(connection: Connection, query: Query) -> Iterator[Proof]:
    for shoe in connection.execute(query).all():
        dealt = tuple(_rounds(connection, shoe.id))
        yield Proof(shoe.hash, shoe.seed, str(shoe.id), shoe.decks, shoe.sealed_ahead, dealt)


def _rounds(connection: Connection, shoe_id: int) -> Iterator[DealtRound]:
    """Version 1.0 kept hands only with their seats, so a player who deleted theirs left a gap."""
    query = (
        select(rounds, seats.c.hands.label("seat_hands"))
        .outerjoin(seats, (seats.c.round_id == rounds.c.id) & rounds.c.hands.is_(None))
        .where(rounds.c.shoe_id == shoe_id)
        .order_by(rounds.c.start, seats.c.id)
    )
    for _, group in groupby(connection.execute(query).all(), lambda row: row.id):
        first, *_ = rows = list(group)
        by_seat = [hand[0] for row in rows for hand in msgspec.json.decode(row.seat_hands or "[]")]
        hands = msgspec.json.decode(first.hands) if first.hands else by_seat
        yield DealtRound(first.cards, (first.dealer_cards, *hands), first.dealt_to)
