"""What is remembered of a seat once its round is settled."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.chips import Chips
from domain.rules import Rules
from domain.seats import Outcome
from domain.strategy.grading import Mistake
from domain.table.round import Decision


class PlayedHand(NamedTuple):
    cards: str  # They are separated by spaces.
    stake: Chips
    outcome: Outcome
    net: Chips  # This leaves out insurance and the side bet.


@dataclass(frozen=True, slots=True)
class PlayedSeat:
    id: int
    round_id: int
    server_id: int
    channel_id: int
    user_id: int
    at: float
    bet: Chips
    insurance: Chips
    net: Chips
    hands: list[PlayedHand]
    dealer_cards: str
    rules: Rules
    decisions: list[Decision]
    hinted: bool
    mistakes: list[Mistake] | None  # This is None until the seat is graded.
    side: Chips = 0
    side_net: Chips = 0

    @property
    def own_decisions(self) -> int:
        """Count the decisions that the player made, rather than the clock."""
        return sum(not decision.is_timeout for decision in self.decisions)

    def own_mistakes(self, *, finer_points: bool = False) -> list[Mistake]:
        """Return the player's mistakes, or else their finer points. The clock's are left out."""
        own = (each for each in self.mistakes or () if not self.decisions[each.decision].is_timeout)
        return [each for each in own if each.is_finer_point == finer_points]

    @property
    def insurance_net(self) -> Chips:
        return self.net - self.side_net - sum(hand.net for hand in self.hands)
