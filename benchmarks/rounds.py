"""Measures rounds a second on one core, beside the PyPI package blackjack21.

Both play our default rules, with one seat and a six-deck shoe that is shuffled at 75%, and both
work out what each round paid. For the coach's strategy, both ask the same table of best moves,
which is filled beforehand. The two take turns, and times are CPU time.
"""

import argparse
import random
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from statistics import median
from time import process_time

from blackjack21 import (  # type: ignore[import-untyped]
    DEFAULT_SUITS,
    Action,
    Deck,
    GameResult,
    Table,
    shoe_reset_hook,
)

from bot.simulator.batches import Strategy, play_batch
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.move_odds import best_moves

RULES = Rules()
REPEATS = 5

PAYS = {
    GameResult.BLACKJACK: 1.5,
    GameResult.PLAYER_WIN: 1,
    GameResult.DEALER_BUST: 1,
    GameResult.PUSH: 0,
    GameResult.SURRENDER: -0.5,
    GameResult.PLAYER_BUST: -1,
    GameResult.DEALER_WIN: -1,
}
PLAYS: dict[Move, Callable[[Table], object]] = {
    Move.HIT: Table.hit,
    Move.STAND: Table.stand,
    Move.DOUBLE: Table.double_down,
    Move.SPLIT: Table.split,
    Move.SURRENDER: Table.surrender,
}
POINTS = {value: 1 if value == 11 else value for value in range(2, 12)}


def ours(strategy: Strategy, rounds: int) -> float:
    return play_batch(RULES, strategy, rounds, "benchmark").return_percent


def theirs(strategy: Strategy, rounds: int) -> float:
    random.seed("benchmark")
    deck = Deck(DEFAULT_SUITS, count=RULES.decks)
    table = Table([("Player", 1)], deck, on_round_reset=shoe_reset_hook(deck))
    best_move = best_moves(RULES)
    net = 0.0
    for _ in range(rounds):
        table.start_game()
        hands = table.players[0].hands
        while (hand := table.current_hand) is not None:
            if strategy is Strategy.COMPUTER:
                move = Move.HIT if hand.total <= 16 else Move.STAND
            else:
                cards = tuple(sorted([POINTS[card.value] for card in hand]))
                upcard = POINTS[table.dealer.hand[0].value]
                moves = as_moves(table.available_actions(), len(hands))
                move = best_move(Situation(cards, upcard, moves, len(hands)))
            PLAYS[move](table)
        for hand in hands:
            assert hand.result is not None
            net += hand.bet * PAYS[hand.result]
    return 100 * net / rounds


@cache
def as_moves(actions: frozenset[Action], hands: int) -> tuple[Move, ...]:
    """blackjack21 puts no limit on splits, so ours is applied here."""
    moves = [move for move in PLAYS if move.value in actions]
    return tuple(move for move in moves if move is not Move.SPLIT or hands < RULES.max_hands)


def rate(engine: Callable[[Strategy, int], float], strategy: Strategy, rounds: int) -> float:
    start = process_time()
    engine(strategy, rounds)
    return rounds / (process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50_000)
    rounds = parser.parse_args().rounds
    engines = {"ours": ours, f"blackjack21 {version('blackjack21')}": theirs}
    print(f"Median of {REPEATS} runs of {rounds:,} rounds")
    for strategy in Strategy:
        returns = [engine(strategy, rounds) for engine in engines.values()]  # This also warms up.
        runs = [[rate(each, strategy, rounds) for each in engines.values()] for _ in range(REPEATS)]
        rates = [median(column) for column in zip(*runs, strict=True)]
        for name, speed, percent in zip(engines, rates, returns, strict=True):
            print(f"{strategy:9} {name:18} {speed:8,.0f} rounds/s   return {percent:+.2f}%")
        print(f"{strategy:9} ratio {rates[0] / rates[1]:.2f}")


if __name__ == "__main__":
    main()
