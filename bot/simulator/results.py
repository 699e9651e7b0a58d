"""What a number of rounds returned, and how sure that figure is."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from math import sqrt
from operator import add, mul

from domain.chips import CHIP, Chips


@dataclass(frozen=True)
class Result:
    """Sums over the rounds. They are whole numbers, so results add up the same in any order."""

    rounds: int = 0
    bets: Chips = 0
    net: Chips = 0
    bet_squares: int = 0
    net_squares: int = 0
    bet_times_net: int = 0

    @classmethod
    def of(cls, bets: Sequence[Chips], nets: Sequence[Chips]) -> "Result":
        """Sum up rounds, given the opening bet and the net of each."""
        return cls(
            rounds=len(bets),
            bets=sum(bets),
            net=sum(nets),
            bet_squares=sum(map(mul, bets, bets)),
            net_squares=sum(map(mul, nets, nets)),
            bet_times_net=sum(map(mul, bets, nets)),
        )

    def __add__(self, other: "Result") -> "Result":
        return Result(*map(add, astuple(self), astuple(other)))

    @property
    def average_bet(self) -> float:
        """The mean opening bet, in chips."""
        return self.bets / (CHIP * self.rounds)

    @property
    def return_percent(self) -> float:
        """The net as a percentage of the opening bets."""
        return 100 * self.net / self.bets

    @property
    def stderr_percent(self) -> float | None:
        """The standard error of `return_percent`. A single round has none.

        The return is a ratio of two sums that both vary. Its error comes from each round's
        residual, which is the round's net less the overall return on the round's bet.
        """
        rounds, bets, net = self.rounds, self.bets, self.net
        if rounds < 2:
            return None
        squared_residuals = (
            bets**2 * self.net_squares
            - 2 * bets * net * self.bet_times_net
            + net**2 * self.bet_squares
        ) / bets**2
        return 100 * sqrt(squared_residuals * rounds / (rounds - 1)) / bets
