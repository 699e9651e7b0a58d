"""Plays a batch of rounds on one core, starting from a new shoe."""

import random
from collections.abc import Callable
from pathlib import Path

from bot.simulator.results import Result
from bot.simulator.shoe import QuickShoe, WatchedShoe
from bot.simulator.strategies import Strategy, Turn, flat_bet, turn_of
from bot.simulator.strategy_file import StrategyFile
from domain.chips import Chips
from domain.game import Game
from domain.players import ComputerPlayer
from domain.rules import Rules


def play_batch(rules: Rules, strategy: Strategy, rounds: int, seed: str) -> Result:
    shoe = QuickShoe(rules, random.Random(seed))
    return _play(shoe, rules, flat_bet, turn_of(strategy, rules), rounds)


def play_file_batch(rules: Rules, path: Path, rounds: int, seed: str) -> Result:
    """Play a user's strategy file. This changes the state of the process, so use a worker.

    The file is run afresh and `random` is seeded for each batch, so that the result does not
    depend on which batches a worker played before.
    """
    random.seed(f"{seed}/file")
    shoe = WatchedShoe(rules, random.Random(seed))
    file = StrategyFile(path, rules, shoe)
    return _play(shoe, rules, file.bet, file.play_turn, rounds)


def _play(
    shoe: QuickShoe, rules: Rules, choose_bet: Callable[[], Chips], play_turn: Turn, rounds: int
) -> Result:
    player = ComputerPlayer()
    bets, nets = [], []
    for _ in range(rounds):
        shoe.start_round()
        bet = choose_bet()
        game = Game(shoe, rules)
        game.bet(player, bet)
        game.deal()
        play_turn(game, player)
        bets.append(bet)
        nets.append(game.net(player))
    return Result.of(bets, nets)
