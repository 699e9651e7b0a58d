"""Finding the mistakes among a seat's decisions."""

from typing import NamedTuple, TypeAlias

from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.card_counts import TooManyCopies
from domain.strategy.charts import Chart
from domain.strategy.move_odds import AS_GOOD, move_values

Moves: TypeAlias = list[tuple[Situation, Move]]


class Mistake(NamedTuple):
    """A move that was not the best one."""

    decision: int  # This is its index among the seat's decisions.
    best: Move
    cost: float  # This is the expected loss for each chip of the opening bet.
    is_finer_point: bool = False  # It was the chart's move, so it does not count as a mistake.


def mistakes_of(moves: Moves, rules: Rules, chart: Chart) -> list[Mistake]:
    """Compare each move with the best one, knowing only what a hint knows. This is slow."""
    mistakes = []
    for place, (situation, move) in enumerate(moves):
        values = move_values(situation, rules)
        best = max(values, key=values.__getitem__)
        if (cost := values[best] - values[move]) > AS_GOOD:
            mistakes.append(Mistake(place, best, cost, move is chart.move(situation)))
    return mistakes


def mistakes_of_all(seats: list[tuple[Moves, Rules, Chart]]) -> list[list[Mistake] | None]:
    """A seat gets None if it held more copies of a card than its shoe has."""
    found: list[list[Mistake] | None] = []
    for seat in seats:
        try:
            found.append(mistakes_of(*seat))
        except TooManyCopies:
            found.append(None)
    return found
