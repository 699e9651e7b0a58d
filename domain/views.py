"""What one may see of a round. The hole card and the order of the stock are not in it."""

from dataclasses import dataclass
from enum import StrEnum

from domain.chips import Chips
from domain.moves import Move
from domain.rules import Rules
from domain.seats import Outcome
from domain.side_bet import PAYS, Bets, SideHand

HIDDEN = "??"  # This is shown in place of the hole card.


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class CardsView:
    cards: tuple[str, ...]  # Each is text such as "10♥", in the order dealt.
    total: int  # Only the cards that are face up count.
    is_soft: bool
    is_natural: bool


@dataclass(frozen=True, slots=True)
class HandView(CardsView):
    """`outcome` and `net` are None until the round ends, but a bust or surrender shows at once."""

    stake: Chips
    is_active: bool
    is_finished: bool  # It will take no more cards.
    is_doubled: bool
    outcome: Outcome | None
    net: Chips | None


@dataclass(frozen=True, slots=True)
class SeatView:
    """`insurance_net` and `net` are None until the round ends. `net` covers all its bets."""

    player_id: int
    name: str
    bet: Chips
    hands: tuple[HandView, ...]
    moves: tuple[Move, ...]  # This is empty unless the table is waiting for this seat.
    insurance: Chips | None  # This is None until the seat answers, and 0 if it declines.
    insurance_net: Chips | None
    net: Chips | None
    side: Chips
    side_hand: SideHand | None  # It is set at the deal, if the side bet wins.

    @property
    def bets(self) -> Bets:
        return Bets(self.bet, self.side)

    @property
    def side_win(self) -> Chips:
        return self.side * PAYS[self.side_hand] if self.side_hand else 0


@dataclass(frozen=True, slots=True)
class GameView:
    phase: Phase
    rules: Rules
    dealer: CardsView
    seats: tuple[SeatView, ...]
