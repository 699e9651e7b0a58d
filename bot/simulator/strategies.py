"""The ways in which a simulated player can play a seat."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from domain.chips import CHIP, Chips
from domain.game import Game
from domain.players import Player
from domain.rules import Rules
from domain.strategy import best_moves

Turn: TypeAlias = Callable[[Game, Player], None]


class Strategy(StrEnum):
    COACH = "coach"  # It makes the move that Hint would give.
    COMPUTER = "computer"  # It hits to 16 and stands on 17.


def flat_bet() -> Chips:
    return CHIP


def turn_of(strategy: Strategy, rules: Rules) -> Turn:
    """Return a function that plays a lone `ComputerPlayer`'s seat to the end of the round."""
    if strategy is Strategy.COMPUTER:
        return Game.play_turn
    best_move = best_moves(rules)

    def follow_the_coach(game: Game, player: Player) -> None:
        while not game.is_over:
            game.play(player, best_move(game.situation(player)))

    return follow_the_coach
