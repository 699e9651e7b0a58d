"""A player's mistakes, grouped into the habits that they come from."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from domain.moves import Move
from domain.strategy.charts import UPCARDS, spot_of
from domain.table.round import Decision

# These are a spot's fields, the move made and the best move. A plain tuple is far quicker to load.
MistakeKind: TypeAlias = tuple[str, int, int, str, str]
MistakeCounts: TypeAlias = Mapping[MistakeKind, tuple[int, float]]  # It gives times and chips lost.


class Habit(NamedTuple):
    """One wrong move, made in spots that are alike."""

    shape: str
    totals: list[int]  # These are in ascending order.
    upcards: list[int]  # These are in the chart's order, with the ace last.
    move: Move
    better: list[Move]
    times: int
    lost: float


def kind_of(decision: Decision, best: Move) -> MistakeKind:
    return (*spot_of(decision.situation), decision.move.value, best.value)


def habit_of(counts: MistakeCounts) -> Habit:
    """Join mistakes that share a shape and a move."""
    shapes, totals, upcards, moves, bests = zip(*counts, strict=True)
    return Habit(
        shapes[0],
        sorted(set(totals)),
        [upcard for upcard in UPCARDS if upcard in upcards],
        Move(moves[0]),
        [move for move in Move if move in bests],
        sum(times for times, _ in counts.values()),
        sum(lost for _, lost in counts.values()),
    )


def costliest_habit(counts: MistakeCounts) -> Habit | None:
    """A mistake that was made only once is named only if none was repeated."""
    groups: defaultdict[object, dict[MistakeKind, tuple[int, float]]] = defaultdict(dict)
    for kind, count in counts.items():
        groups[_likeness(kind)][kind] = count
    habits = map(habit_of, groups.values())
    return max(habits, key=lambda habit: (habit.times > 1, habit.lost), default=None)


def _likeness(kind: MistakeKind) -> object:
    """Hard totals are alike if they cannot bust, if they are 12 to 16, or if they are higher."""
    shape, total, upcard, move, _ = kind
    band = {"hard": (total >= 12) + (total >= 17), "pair": total}.get(shape)
    return shape, band, 2 <= upcard <= 6, move
