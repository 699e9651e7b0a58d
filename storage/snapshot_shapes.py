"""What a table's snapshot must hold. A text of any other shape is damaged."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from domain.chips import Chips
from domain.side_bet import SideHand
from domain.table.round import Bet, Cancelled, Decision
from domain.table.sitting import Sitting
from domain.views import Phase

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


class DeliveryShape(Struct):
    message_id: int | None
    round_id: int | None
    wants_new_message: bool
    left_shared_table: bool
    unshown: list[tuple[RoundShape, int | None, float, int]]


class _RoundOfFormat1(Struct):
    id: int
    deadline: float
    version: int
    message_id: int | None
    redraws: int
    cancelled: str | None


class Format1Shape(Struct):
    """This is only what the upgrade to format 2 reads."""

    round: _RoundOfFormat1 | None
    unshown: list[_RoundOfFormat1]


class Format2Shape(Struct):
    """This is only what the upgrade to format 3 reads."""

    regulars: list[tuple[int, float]]
    last_round: RoundShape | None
