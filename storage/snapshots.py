"""A table, its round and its rules as data for JSON. What a release wrote must always load."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

import msgspec

from domain.card_sets import Hand, Stock
from domain.cards import Face, pack, unpack
from domain.errors import BadRuleValue, UnknownRule
from domain.game import Game
from domain.players import ComputerPlayer, HumanPlayer
from domain.rules import Rules
from domain.seats import Seat, Wager
from domain.table.round import Round, SeatState
from domain.table.shoe import Shoe
from domain.table.table import Table
from storage.formats import Damaged
from storage.snapshot_shapes import RoundShape, SeatShape, ShoeShape, TableShape

_PLAIN_TABLE_FIELDS = ("last_version", "last_shoe_id", "sealed_at", "played_at")
_PLAIN_ROUND_FIELDS = (
    *("id", "opened_at", "deadline", "version", "is_visible", "turn_seconds", "insurance_seconds"),
    *("seal", "cards_left", "new_shoe", "ran_dry", "cancelled", "draws"),
)
_SEAT_STATE_FIELDS = tuple(field.name for field in fields(SeatState))


def dump_table(table: Table) -> dict[str, Any]:
    return {
        "round": table.round and dump_round(table.round),
        "last_round": table.last_round and dump_round(table.last_round),
        "waiting": table.waiting,
        "shoe": table.shoe and _dump_shoe(table.shoe),
        "next_seed": table.next_seed.hex(),
        "sittings": list(table.sittings.items()),
    } | {name: getattr(table, name) for name in _PLAIN_TABLE_FIELDS}


def load_table(data: dict[str, Any], *, is_solo: bool) -> Table:
    stored = msgspec.convert(data, TableShape)
    shoe = _load_shoe(stored.shoe) if stored.shoe else None
    return Table(
        is_solo,
        round=load_round(stored.round, shoe) if stored.round else None,
        last_round=load_round(stored.last_round, None) if stored.last_round else None,
        waiting=stored.waiting,
        shoe=shoe,
        next_seed=bytes.fromhex(stored.next_seed),
        sittings=dict(stored.sittings),
        **{name: getattr(stored, name) for name in _PLAIN_TABLE_FIELDS},
    )


def _dump_shoe(shoe: Shoe) -> dict[str, Any]:
    data = {name: getattr(shoe, name) for name in ShoeShape.__struct_fields__}
    return data | {"seed": shoe.seed.hex()}


def _load_shoe(stored: ShoeShape) -> Shoe:
    data = msgspec.structs.asdict(stored)
    data["seed"] = bytes.fromhex(stored.seed)
    return Shoe(**data)


@lru_cache(maxsize=1024)
def dump_rules(rules: Rules) -> str:
    return " ".join(rules.settings())


@lru_cache(maxsize=1024)
def load_rules(text: str) -> Rules:
    try:
        return Rules().changed(text.split())
    except (UnknownRule, BadRuleValue) as error:
        raise Damaged(str(error)) from error


def dump_round(round: Round) -> dict[str, Any]:
    data = {name: getattr(round, name) for name in _PLAIN_ROUND_FIELDS}
    data["previous"] = round.previous and dump_round(round.previous)
    data["game"] = round.game and {
        "phase": round.game.phase,
        "rules": dump_rules(round.game.rules),
        "dealer": pack(round.game.dealer.hand),
        "seats": [_dump_seat(seat, round.seat_states[seat.player.id]) for seat in round.game.seats],
    }
    return data


def load_round(stored: RoundShape, shoe: Shoe | None) -> Round:
    round = Round(**{name: getattr(stored, name) for name in _PLAIN_ROUND_FIELDS})
    round.previous = load_round(stored.previous, None) if stored.previous else None
    if stored.game:
        game = round.game = Game(shoe or Stock([]), load_rules(stored.game.rules))
        game.phase = stored.game.phase
        for card in unpack(stored.game.dealer):
            game.dealer.hand.add(card)
        if not game.is_over:
            game.dealer.hand[1].face = Face.DOWN
        for seat in stored.game.seats:
            game.seats.append(_load_seat(seat, game.rules))
            state = {name: getattr(seat, name) for name in _SEAT_STATE_FIELDS}
            round.seat_states[seat.id] = SeatState(**state)
    return round


def _dump_seat(seat: Seat, state: SeatState) -> dict[str, Any]:
    return {
        "id": seat.player.id,
        "name": seat.player.name,
        "computer": isinstance(seat.player, ComputerPlayer),
        "bet": seat.bet,
        "wagers": [[pack(wager.hand), wager.stake, wager.surrendered] for wager in seat.wagers],
        "turn": seat.turn,
        "insurance": seat.insurance,
        "side": seat.side,
        "side_hand": seat.side_hand,
    } | {name: getattr(state, name) for name in _SEAT_STATE_FIELDS}


def _load_seat(stored: SeatShape, rules: Rules) -> Seat:
    is_split = len(stored.wagers) > 1
    wagers = [
        Wager(Hand(unpack(cards), rules.decks, is_split=is_split), stake, surrendered)
        for cards, stake, surrendered in stored.wagers
    ]
    player = (ComputerPlayer if stored.computer else HumanPlayer)(stored.name, id=stored.id)
    player.hand = wagers[min(stored.turn, len(wagers) - 1)].hand
    return Seat(
        player, stored.bet, wagers, stored.turn, stored.insurance, stored.side, stored.side_hand
    )
