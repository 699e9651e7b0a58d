"""Exact odds for any hand under any house rules, and the best play that follows from them."""

from domain.strategy.card_counts import ShoeTooThin, TooManyCopies
from domain.strategy.charts import Chart, chart, expected_return
from domain.strategy.move_odds import MoveOdds, best_move, best_moves, move_values, situation_of

__all__ = [
    "Chart",
    "MoveOdds",
    "ShoeTooThin",
    "TooManyCopies",
    "best_move",
    "best_moves",
    "chart",
    "expected_return",
    "move_values",
    "situation_of",
]
