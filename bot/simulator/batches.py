"""A run of rounds on one core, and what it returned."""

from dataclasses import dataclass
from math import sqrt
from random import Random

from bot.simulator.shoe import QuickShoe
from bot.simulator.strategies import Strategy, turn_of
from domain.chips import CHIP, Chips
from domain.game import Game
from domain.players import ComputerPlayer
from domain.rules import Rules

BET = CHIP


@dataclass(frozen=True)
class Result:
    """Whole numbers only, so that results add up the same in any order."""

    rounds: int = 0
    net: Chips = 0
    squares: int = 0  # the sum of each round's net, squared

    def __add__(self, other: "Result") -> "Result":
        return Result(
            self.rounds + other.rounds, self.net + other.net, self.squares + other.squares
        )

    @property
    def return_percent(self) -> float:
        """Of the opening bets."""
        return 100 * self.net / (BET * self.rounds)

    @property
    def stderr_percent(self) -> float | None:
        """The standard error of `return_percent`. A single round has none."""
        rounds = self.rounds
        if rounds < 2:
            return None
        variance = (rounds * self.squares - self.net**2) / (rounds * (rounds - 1))
        return 100 * sqrt(variance / rounds) / BET


def play_batch(rules: Rules, strategy: Strategy, rounds: int, seed: str) -> Result:
    """One player bets the same each round, starting from a new shoe."""
    shoe = QuickShoe(rules, Random(seed))
    play_turn = turn_of(strategy, rules)
    player = ComputerPlayer()
    total = squares = 0
    for _ in range(rounds):
        shoe.start_round()
        game = Game(shoe, rules)
        game.bet(player, BET)
        game.deal()
        play_turn(game, player)
        net = game.net(player)
        total += net
        squares += net * net
    return Result(rounds, total, squares)
