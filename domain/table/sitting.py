"""A player's stay at one table."""

from typing import NamedTuple

from domain.chips import Chips

SITTING_SECONDS = 1800  # A sitting ends after this long away.
COMPANY_SECONDS = 120  # For this long, a table expects its last players to bet again.

_FIRST_HANDS = 3


class Sitting(NamedTuple):
    at: float  # The player was last dealt in, or paid, at this time.
    bet: Chips = 0  # This is their last opening bet.
    hands: int = 0
    net: Chips = 0
    streak: int = 0
    version: int = 0  # Their last round ended at this version.
    is_expected: bool = False  # The table waits a little for their next bet.
    is_first: bool = False  # They had never bet before they sat down.
    is_leaving: bool = False  # They have asked for their next hand at another kind of table.
    side: Chips = 0  # This side bet went with their last opening bet.

    @property
    def is_learning(self) -> bool:
        return self.is_first and self.hands < _FIRST_HANDS

    def lasts(self, now: float, seconds: float = SITTING_SECONDS) -> bool:
        return abs(now - self.at) < seconds

    def after(self, net: Chips) -> "Sitting":
        """Count a round. A push leaves a streak as it is."""
        streak = self.streak + 1 if net > 0 else 0 if net else self.streak
        return self._replace(hands=self.hands + 1, net=self.net + net, streak=streak)
