"""Times the slowest hint, with nothing remembered from an earlier one.

Each two-card hand is tried against each upcard. A longer hand has fewer cards left to draw, so it
is quicker. Times are CPU time. The slowest hands are timed again, in turns, and each counts
with its best time, since other work on the machine only ever adds to it.
"""

import argparse
from itertools import combinations_with_replacement
from statistics import median
from time import process_time

from domain.moves import Situation
from domain.rules import Rules
from domain.strategy.advice import chances_of
from domain.strategy.card_counts import POINTS
from domain.strategy.move_odds import MoveOdds, situation_of

FINALISTS = 20
REPEATS = 10


def milliseconds(situation: Situation, rules: Rules) -> float:
    start = process_time()
    MoveOdds(rules, situation.upcard).values(situation)
    chances_of(situation, rules)
    return 1000 * (process_time() - start)


def table_milliseconds(upcard: int, rules: Rules) -> float:
    """Time the listing of the dealer's draws, which a process does once for each upcard."""
    start = process_time()
    MoveOdds(rules, upcard)
    return 1000 * (process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    rules = Rules().changed(parser.parse_args().rule)
    tables = {upcard: table_milliseconds(upcard, rules) for upcard in POINTS}
    situations = [
        situation_of(cards, upcard, rules)
        for upcard in POINTS
        for cards in combinations_with_replacement(POINTS, 2)
    ]
    times = {situation: milliseconds(situation, rules) for situation in situations}
    finalists = {hand: times[hand] for hand in sorted(times, key=times.__getitem__)[-FINALISTS:]}
    for situation in [*finalists] * REPEATS:
        finalists[situation] = min(finalists[situation], milliseconds(situation, rules))
    slowest = max(finalists, key=finalists.__getitem__)
    first = max(time + tables[situation.upcard] for situation, time in finalists.items())
    print(" ".join(rules.settings()))
    print(f"Median of {len(times)} hints: {median(times.values()):.1f} ms")
    print(f"Slowest, {slowest.cards} against {slowest.upcard}: {finalists[slowest]:.1f} ms")
    print(f"Slowest as the first hint of a process: {first:.1f} ms")


if __name__ == "__main__":
    main()
