"""What one may see of a round. The hole card and the order of the stock are not in it."""

from dataclasses import dataclass
from enum import StrEnum

from domain.chips import Chips
from domain.moves import Move
from domain.rules import Rules
from domain.seats import Outcome

HIDDEN = "??"  # stands for the hole card


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class CardsView:
    cards: tuple[str, ...]  # such as "10♥", in the order dealt
    total: int  # of the cards that show
    is_soft: bool
    is_natural: bool


@dataclass(frozen=True, slots=True)
class HandView(CardsView):
    stake: Chips
    is_active: bool
    is_doubled: bool
    outcome: Outcome | None  # a bust or a surrender shows at once, the others at the end
    net: Chips | None  # at the end


@dataclass(frozen=True, slots=True)
class SeatView:
    player_id: int
    name: str
    bet: Chips
    hands: tuple[HandView, ...]
    moves: tuple[Move, ...]  # empty unless the table is waiting for this seat
    insurance: Chips | None  # None until the seat answers; 0 if it declines
    insurance_net: Chips | None  # at the end
    net: Chips | None  # at the end, with insurance


@dataclass(frozen=True, slots=True)
class GameView:
    phase: Phase
    rules: Rules
    dealer: CardsView
    seats: tuple[SeatView, ...]
