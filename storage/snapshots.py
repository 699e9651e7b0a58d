"""A table, its round and its rules as data for JSON. What a release wrote must always load."""

from functools import lru_cache
from typing import Any

from domain.card_sets import Hand, Stock
from domain.cards import Face, pack, unpack
from domain.game import Game
from domain.moves import Move, Situation
from domain.players import ComputerPlayer, HumanPlayer
from domain.rules import Rules
from domain.seats import Seat, Wager
from domain.table.round import Bet, Cancelled, Decision, Round, SeatState
from domain.table.shoe import Shoe
from domain.table.table import Table
from domain.views import Phase

_PLAIN_TABLE_FIELDS = ("last_version", "last_shoe_id", "sealed_at", "played_at")
_PLAIN_SHOE_FIELDS = (
    *("id", "decks", "sealed_ahead", "order"),
    *("position", "round_start", "riffles", "is_abandoned"),
)
_PLAIN_ROUND_FIELDS = (
    *("id", "opened_at", "deadline", "version", "is_visible", "turn_seconds", "insurance_seconds"),
    *("seal", "next_seal", "cards_left", "new_shoe", "ran_dry"),
)


def dump_table(table: Table) -> dict[str, Any]:
    return {
        "round": table.round and dump_round(table.round),
        "last_round": table.last_round and dump_round(table.last_round),
        "waiting": table.waiting,
        "shoe": table.shoe and _dump_shoe(table.shoe),
        "next_seed": table.next_seed.hex(),
        "regulars": list(table.regulars.items()),
    } | {name: getattr(table, name) for name in _PLAIN_TABLE_FIELDS}


def load_table(data: dict[str, Any], *, is_solo: bool) -> Table:
    shoe = data["shoe"] and Shoe(**data["shoe"] | {"seed": bytes.fromhex(data["shoe"]["seed"])})
    return Table(
        is_solo,
        round=data["round"] and load_round(data["round"], shoe),
        last_round=data["last_round"] and load_round(data["last_round"], None),
        waiting=[Bet(*bet) for bet in data["waiting"]],
        shoe=shoe,
        next_seed=bytes.fromhex(data["next_seed"]),
        regulars=dict(data["regulars"]),
        **{name: data[name] for name in _PLAIN_TABLE_FIELDS},
    )


def _dump_shoe(shoe: Shoe) -> dict[str, Any]:
    return {name: getattr(shoe, name) for name in _PLAIN_SHOE_FIELDS} | {"seed": shoe.seed.hex()}


@lru_cache(maxsize=1024)
def dump_rules(rules: Rules) -> str:
    return " ".join(rules.settings())


@lru_cache(maxsize=1024)
def load_rules(text: str) -> Rules:
    return Rules().changed(text.split())


def load_decisions(data: list[Any]) -> list[Decision]:
    return [
        Decision(Situation(tuple(cards), upcard, tuple(map(Move, moves)), hands), Move(move), *rest)
        for (cards, upcard, moves, hands), move, *rest in data
    ]


def dump_round(round: Round) -> dict[str, Any]:
    data = {name: getattr(round, name) for name in _PLAIN_ROUND_FIELDS}
    data["cancelled"], data["draws"] = round.cancelled, round.draws
    data["previous"] = round.previous and dump_round(round.previous)
    data["game"] = round.game and {
        "phase": round.game.phase,
        "rules": dump_rules(round.game.rules),
        "dealer": pack(round.game.dealer.hand),
        "seats": [_dump_seat(seat, round.seat_states[seat.player.id]) for seat in round.game.seats],
    }
    return data


def load_round(data: dict[str, Any], shoe: Shoe | None) -> Round:
    round = Round(**{name: data[name] for name in _PLAIN_ROUND_FIELDS})
    round.draws = data.get("draws")
    round.cancelled = data["cancelled"] and Cancelled(data["cancelled"])
    round.previous = data["previous"] and load_round(data["previous"], None)
    if stored := data["game"]:
        game = round.game = Game(shoe or Stock([]), load_rules(stored["rules"]))
        game.phase = Phase(stored["phase"])
        for card in unpack(stored["dealer"]):
            game.dealer.hand.add(card)
        if not game.is_over:
            game.dealer.hand[1].face = Face.DOWN
        for seat in stored["seats"]:
            game.seats.append(_load_seat(seat, game.rules))
            round.seat_states[seat["id"]] = SeatState(
                deadline=seat["deadline"],
                revision=seat["revision"],
                timed_out=seat["timed_out"],
                hinted=seat["hinted"],
                decisions=load_decisions(seat["decisions"]),
                balance=seat["balance"],
                top_up_due=seat.get("top_up_due"),
                milestones=seat.get("milestones", []),
                daily_is_ready=seat.get("daily_is_ready", False),
            )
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
        "deadline": state.deadline,
        "revision": state.revision,
        "timed_out": state.timed_out,
        "hinted": state.hinted,
        "decisions": state.decisions,
        "balance": state.balance,
        "top_up_due": state.top_up_due,
        "milestones": state.milestones,
        "daily_is_ready": state.daily_is_ready,
    }


def _load_seat(data: dict[str, Any], rules: Rules) -> Seat:
    is_split = len(data["wagers"]) > 1
    wagers = [
        Wager(Hand(unpack(cards), rules.decks, is_split=is_split), stake, surrendered)
        for cards, stake, surrendered in data["wagers"]
    ]
    player = (ComputerPlayer if data["computer"] else HumanPlayer)(data["name"], id=data["id"])
    player.hand = wagers[min(data["turn"], len(wagers) - 1)].hand
    return Seat(player, data["bet"], wagers, data["turn"], data["insurance"])
