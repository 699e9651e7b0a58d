"""Plays a batch of rounds on one core, starting from a new shoe."""

import random
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from bot.simulator.results import Result
from bot.simulator.shoe import QuickShoe, WatchedShoe
from bot.simulator.strategy_file import StrategyFile
from domain.chips import CHIP, Chips
from domain.game import Game
from domain.moves import Move, Situation
from domain.players import ComputerPlayer
from domain.rules import Rules
from domain.strategy.move_odds import best_moves


class Strategy(StrEnum):
    COACH = "coach"  # It makes the move that Hint would give.
    COMPUTER = "computer"  # It hits to 16 and stands on 17.


def play_batch(rules: Rules, strategy: Strategy | Path, rounds: int, seed: str) -> Result:
    """A user's strategy file changes the state of the process, so play one in a worker."""
    rng = random.Random(seed)
    if isinstance(strategy, Strategy):
        coach = best_moves(rules) if strategy is Strategy.COACH else None
        return _play(QuickShoe(rules, rng), rules, lambda: CHIP, coach, rounds)
    # The file is run afresh and `random` is seeded, so earlier batches make no difference.
    random.seed(f"{seed}/file")
    shoe = WatchedShoe(rules, rng)
    file = StrategyFile(strategy, rules, shoe)
    return _play(shoe, rules, file.bet, file.move, rounds)


def _play(
    shoe: QuickShoe,
    rules: Rules,
    choose_bet: Callable[[], Chips],
    choose_move: Callable[[Situation], Move] | None,
    rounds: int,
) -> Result:
    player = ComputerPlayer()
    bets, nets = [], []
    for _ in range(rounds):
        shoe.start_round()
        bet = choose_bet()
        game = Game(shoe, rules)
        game.bet(player, bet)
        game.deal()
        if choose_move is None:
            game.play_turn(player)
        else:
            while not game.is_over:
                game.play(player, choose_move(game.situation(player)))
        bets.append(bet)
        nets.append(game.net(player))
    return Result.of(bets, nets)
