"""Tables and house settings as versioned JSON. What a release wrote must always load."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import orjson

from domain.card_sets import Hand, Stock
from domain.cards import Face, pack, unpack
from domain.economy.server_settings import ServerSettings, Style
from domain.game import Game
from domain.moves import Move, Situation
from domain.players import ComputerPlayer, HumanPlayer
from domain.rules import Rules
from domain.seats import Seat, Wager
from domain.table.round import Bet, Cancelled, Decision, Round, SeatState
from domain.table.shoe import Shoe
from domain.table.table import Table, TableId
from domain.views import Phase

FORMAT = 1


def to_json(data: object) -> str:
    return orjson.dumps(data, default=list).decode()  # it needs that help with named tuples


class UnknownFormat(Exception):
    pass


def dump_table(table: Table) -> str:
    shoe = table.shoe
    return to_json(
        {
            "format": FORMAT,
            "round": table.round and _dump_round(table.round),
            "waiting": table.waiting,
            "unshown": [_dump_round(round) for round in table.unshown],
            "shoe": shoe
            and {
                "id": shoe.id,
                "decks": shoe.decks,
                "seed": shoe.seed.hex(),
                "sealed_ahead": shoe.sealed_ahead,
                "order": shoe.order,
                "position": shoe.position,
                "round_start": shoe.round_start,
                "riffles": shoe.riffles,
            },
            "last_shoe_id": table.last_shoe_id,
            "next_seed": table.next_seed.hex(),
            "sealed_at": table.sealed_at,
            "played_at": table.played_at,
            "regulars": list(table.regulars.items()),
            "presses": [[player, *press] for player, press in table.presses.items()],
        }
    )


def load_table(key: TableId, snapshot: str) -> Table:
    data = versioned(snapshot)
    shoe = data["shoe"] and Shoe(**data["shoe"] | {"seed": bytes.fromhex(data["shoe"]["seed"])})
    return Table(
        key,
        round=data["round"] and _load_round(data["round"], shoe),
        waiting=[Bet(*bet) for bet in data["waiting"]],
        unshown=[_load_round(round, None) for round in data["unshown"]],
        shoe=shoe,
        last_shoe_id=data["last_shoe_id"],
        next_seed=bytes.fromhex(data["next_seed"]),
        sealed_at=data["sealed_at"],
        played_at=data["played_at"],
        regulars=dict(data["regulars"]),
        presses={player: (button, at) for player, button, at in data["presses"]},
    )


def dump_settings(settings: ServerSettings) -> str:
    return to_json({"format": FORMAT, **asdict(settings), "rules": dump_rules(settings.rules)})


@lru_cache(maxsize=1024)
def load_settings(text: str | None) -> ServerSettings:
    if text is None:
        return ServerSettings()
    data = versioned(text)
    data["rules"] = load_rules(data["rules"])
    data["style"] = Style(data["style"])
    data["channels"] = tuple(data["channels"])
    return ServerSettings(**data)


@lru_cache(maxsize=1024)
def dump_rules(rules: Rules) -> str:
    return " ".join(rules.settings())


@lru_cache(maxsize=1024)
def load_rules(text: str) -> Rules:
    return Rules().changed(text.split())


def load_decisions(data: list[Any]) -> list[Decision]:
    return [
        Decision(Situation(tuple(cards), upcard, tuple(map(Move, moves)), hands), Move(move))
        for (cards, upcard, moves, hands), move in data
    ]


def versioned(text: str) -> dict[str, Any]:
    data: dict[str, Any] = orjson.loads(text)
    if (found := data.pop("format")) != FORMAT:
        raise UnknownFormat(f"format {found} is from a newer version")
    return data


_PLAIN_ROUND_FIELDS = (
    *("id", "deadline", "version", "message_id", "turn_seconds", "redraws"),
    *("seal", "next_seal", "cards_left", "new_shoe", "ran_dry"),
)


def _dump_round(round: Round) -> dict[str, Any]:
    data = {name: getattr(round, name) for name in _PLAIN_ROUND_FIELDS}
    data["cancelled"] = round.cancelled
    data["game"] = round.game and {
        "phase": round.game.phase,
        "rules": dump_rules(round.game.rules),
        "dealer": pack(round.game.dealer.hand),
        "seats": [_dump_seat(seat, round.seat_states[seat.player.id]) for seat in round.game.seats],
    }
    return data


def _load_round(data: dict[str, Any], shoe: Shoe | None) -> Round:
    round = Round(**{name: data[name] for name in _PLAIN_ROUND_FIELDS})
    round.cancelled = data["cancelled"] and Cancelled(data["cancelled"])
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
            )
    return round


def _dump_seat(seat: Seat, turn: SeatState) -> dict[str, Any]:
    return {
        "id": seat.player.id,
        "name": seat.player.name,
        "computer": isinstance(seat.player, ComputerPlayer),
        "bet": seat.bet,
        "wagers": [[pack(wager.hand), wager.stake, wager.surrendered] for wager in seat.wagers],
        "turn": seat.turn,
        "insurance": seat.insurance,
        "deadline": turn.deadline,
        "revision": turn.revision,
        "timed_out": turn.timed_out,
        "hinted": turn.hinted,
        "decisions": turn.decisions,
        "balance": turn.balance,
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
