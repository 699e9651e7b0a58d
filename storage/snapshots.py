"""A table as data for JSON. What a release wrote must always load.

Each shape names the attributes that are stored. A text of any other shape is damaged.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, convert
from msgspec.structs import asdict

from domain.card_sets import Hand, Stock
from domain.cards import Face, pack, unpack
from domain.chips import Chips
from domain.errors import BadRuleValue, UnknownRule
from domain.game import Game
from domain.players import ComputerPlayer, HumanPlayer
from domain.rules import Rules
from domain.seats import Seat, Wager
from domain.side_bet import SideHand
from domain.table.round import Bet, Cancelled, Decision, Round, SeatState
from domain.table.shoe import Shoe
from domain.table.sitting import Sitting
from domain.table.table import Table
from domain.views import Phase
from storage.formats import Damaged

_Seed: TypeAlias = Annotated[str, Meta(pattern=r"\A(?:[0-9a-f]{2})*\Z")]
_Cards: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z]*\Z")]  # See `domain.cards.pack`.


class SeatShape(Struct):
    id: int
    name: str
    computer: bool
    bet: Chips
    wagers: Annotated[list[tuple[_Cards, Chips, bool]], Meta(min_length=1)]
    turn: Annotated[int, Meta(ge=0)]
    insurance: Chips | None
    deadline: float
    revision: int
    timed_out: bool
    hinted: bool
    decisions: list[Decision]
    balance: Chips | None
    # Format 1 lacks these three.
    top_up_due: float | None = None
    milestones: list[str] = []
    daily_is_ready: bool = False
    # Formats 1 and 2 lack these three.
    sitting: Sitting | None = None
    side: Chips = 0
    side_hand: SideHand | None = None


class GameShape(Struct):
    phase: Phase
    rules: str
    dealer: Annotated[_Cards, Meta(min_length=2)]
    seats: list[SeatShape]


class RoundShape(Struct):
    id: int
    opened_at: float
    deadline: float
    version: int
    is_visible: bool
    turn_seconds: int
    insurance_seconds: int
    seal: str
    cards_left: int
    new_shoe: bool
    ran_dry: bool
    cancelled: Cancelled | None
    previous: "RoundShape | None"
    game: GameShape | None
    draws: str | None = None  # Format 1 lacks it.


class ShoeShape(Struct):
    id: int
    decks: int
    seed: _Seed
    sealed_ahead: bool
    order: _Cards
    position: int
    round_start: int
    riffles: int
    is_abandoned: bool = False  # Format 1 lacks it.


class TableShape(Struct):
    round: RoundShape | None
    last_round: RoundShape | None
    waiting: list[Bet]
    shoe: ShoeShape | None
    next_seed: _Seed
    sittings: list[tuple[int, Sitting]]
    last_version: int
    last_shoe_id: int | None
    sealed_at: float
    played_at: float


def attributes(thing: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names}


def dump_table(table: Table) -> dict[str, Any]:
    shoe = table.shoe
    return attributes(table, TableShape.__struct_fields__) | {
        "round": table.round and dump_round(table.round),
        "last_round": table.last_round and dump_round(table.last_round),
        "shoe": shoe and attributes(shoe, ShoeShape.__struct_fields__) | {"seed": shoe.seed.hex()},
        "next_seed": table.next_seed.hex(),
        "sittings": list(table.sittings.items()),
    }


def load_table(data: dict[str, Any], *, is_solo: bool) -> Table:
    stored = convert(data, TableShape)
    table = Table(is_solo, **asdict(stored))
    table.next_seed, table.sittings = bytes.fromhex(stored.next_seed), dict(stored.sittings)
    if stored.shoe:
        table.shoe = Shoe(**asdict(stored.shoe))
        table.shoe.seed = bytes.fromhex(stored.shoe.seed)
    table.round = load_round(stored.round, table.shoe) if stored.round else None
    table.last_round = load_round(stored.last_round) if stored.last_round else None
    return table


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
    data = attributes(round, RoundShape.__struct_fields__)
    data["previous"] = round.previous and dump_round(round.previous)
    data["game"] = round.game and {
        "phase": round.game.phase,
        "rules": dump_rules(round.game.rules),
        "dealer": pack(round.game.dealer.hand),
        "seats": [_dump_seat(seat, round.seat_states[seat.player.id]) for seat in round.game.seats],
    }
    return data


def load_round(stored: RoundShape, shoe: Shoe | None = None) -> Round:
    round = Round(**asdict(stored))
    round.previous = load_round(stored.previous) if stored.previous else None
    if stored.game:
        game = round.game = Game(shoe or Stock([]), load_rules(stored.game.rules))
        game.phase = stored.game.phase
        game.dealer.hand = Hand(unpack(stored.game.dealer))
        if not game.is_over:
            game.dealer.hand[1].face = Face.DOWN
        for seat in stored.game.seats:
            game.seats.append(_load_seat(seat, game.rules))
            round.seat_states[seat.id] = SeatState(**attributes(seat, SeatState.__annotations__))
    return round


def _dump_seat(seat: Seat, state: SeatState) -> dict[str, Any]:
    return {
        "id": seat.player.id,
        "name": seat.player.name,
        "computer": isinstance(seat.player, ComputerPlayer),
        "wagers": [[pack(wager.hand), wager.stake, wager.surrendered] for wager in seat.wagers],
        **attributes(seat, ("bet", "turn", "insurance", "side", "side_hand")),
        **attributes(state, SeatState.__annotations__),
    }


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
