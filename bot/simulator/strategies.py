"""The ways in which a simulated player can play a seat."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, lru_cache
from typing import TypeAlias

from domain.game import Game
from domain.moves import Move, Situation
from domain.players import Player
from domain.rules import Rules
from domain.strategy import MoveOdds

Turn: TypeAlias = Callable[[Game, Player], None]


class Strategy(StrEnum):
    COACH = "coach"  # the move that Hint would give
    COMPUTER = "computer"  # hit to 16, stand on 17


def turn_of(strategy: Strategy, rules: Rules) -> Turn:
    """A function that plays a lone `ComputerPlayer`'s seat to the end of the round."""
    if strategy is Strategy.COMPUTER:
        return Game.play_turn
    best_move = best_moves(rules)

    def follow_the_coach(game: Game, player: Player) -> None:
        while not game.is_over:
            game.play(player, best_move(game.situation(player)))

    return follow_the_coach


# Working out the moves takes seconds, so a process keeps them from one batch to the next.
@lru_cache(maxsize=1)
def best_moves(rules: Rules) -> Callable[[Situation], Move]:
    coach_against = cache(lambda upcard: MoveOdds(rules, upcard))

    @cache
    def best_move(situation: Situation) -> Move:
        coach: MoveOdds = coach_against(situation.upcard)
        values = coach.values(situation)
        coach.release()
        return max(values, key=values.__getitem__)

    return best_move
