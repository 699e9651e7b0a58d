"""Finding the mistakes among a seat's decisions."""

from typing import NamedTuple

from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.charts import Chart
from domain.strategy.move_odds import AS_GOOD, move_values


class Mistake(NamedTuple):
    """A move that was not the best one."""

    decision: int  # This is its index among the seat's decisions.
    best: Move
    cost: float  # This is the expected loss for each chip of the opening bet.
    is_finer_point: bool = False  # It was the chart's move, so it does not count as a mistake.


def mistakes_of(moves: list[tuple[Situation, Move]], rules: Rules, chart: Chart) -> list[Mistake]:
    """Compare each move with the best one, knowing only what a hint knows. This is slow."""
    mistakes = []
    for place, (situation, move) in enumerate(moves):
        values = move_values(situation, rules)
        best = max(values, key=values.__getitem__)
        if (cost := values[best] - values[move]) > AS_GOOD:
            mistakes.append(Mistake(place, best, cost, move is chart.move(situation)))
    return mistakes


def mistakes_of_all(
    seats: list[tuple[list[tuple[Situation, Move]], Rules, Chart]],
) -> list[list[Mistake]]:
    return [mistakes_of(*seat) for seat in seats]
