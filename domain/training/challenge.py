"""The daily challenge: ten decisions that follow from the date alone."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from domain.economy.calendar import Calendar, next_streak
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.advice import Advice, advise
from domain.strategy.card_counts import ACE
from domain.strategy.charts import UPCARDS, Spot, chart, openings, spot_of
from domain.training.puzzles import Puzzle, pick, puzzle_of

CALENDAR = Calendar()  # A try counts in every server, so its days cannot follow one server's zone.
RULES = Rules(penetration=0)
CLEAR_LEAD = 0.02  # The best move is worth at least this share of a bet more than the next.

# Each question has its own shape, totals and upcards, in the order that players learn them.
_LEVELS = (
    ("hard", (5, 6, 7, 8, 17, 18, 19), UPCARDS),
    ("hard", (13, 14, 15, 16), (2, 3, 4, 5, 6, 7, 8)),
    ("hard", (9, 10, 11), UPCARDS),
    ("pair", (ACE, 5, 8, 10), UPCARDS),
    ("hard", (12,), (2, 3, 4, 5, 6, 7, 8)),
    ("hard", (15, 16), (9, 10, ACE)),
    ("soft", (13, 14, 15, 16, 19, 20), UPCARDS),
    ("pair", (2, 3, 6, 7), UPCARDS),
    ("pair", (4, 9), UPCARDS),
    ("soft", (17, 18), UPCARDS),
)
QUESTIONS = len(_LEVELS)


class Question(NamedTuple):
    puzzle: Puzzle
    advice: Advice


Challenge: TypeAlias = tuple[Question, ...]


@dataclass(slots=True)
class Attempt:
    """A player's one try at their latest challenge, and their run of finished days."""

    day: int = -1
    answers: list[Move] = field(default_factory=list)
    finished_day: int = -1
    streak: int = 0
    finished_at: float = 0

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == QUESTIONS

    @property
    def is_under_way(self) -> bool:
        return 0 < len(self.answers) < QUESTIONS

    @property
    def is_erased(self) -> bool:
        """Deleting one's data leaves only the day of the try, so that it gives no second one."""
        return self.finished_day == self.day and not self.answers

    def start(self, day: int) -> None:
        if day > self.day:
            self.day, self.answers = day, []

    def answer(self, number: int, move: Move, now: float) -> bool:
        """Return whether this finishes the try. The first answer to each question stands."""
        if number != len(self.answers) or self.is_finished:
            return False
        self.answers.append(move)
        if self.is_finished:
            self.streak = next_streak(
                self.streak, self.day - self.finished_day, now - self.finished_at
            )
            self.finished_day, self.finished_at = self.day, now
        return self.is_finished

    def marks(self, challenge: Challenge) -> list[bool]:
        pairs = zip(challenge, self.answers, strict=False)
        return [move is question.advice.best for question, move in pairs]


def challenge_of(day: int) -> Challenge:
    """`day` counts from 1970. The first call takes seconds."""
    random, clear, questions = Random(day), _clear_openings(), []
    for shape, totals, upcards in _LEVELS:
        spots = [Spot(shape, total, upcard) for total in totals for upcard in upcards]
        opening = pick(clear[pick([spot for spot in spots if spot in clear], random)], random)
        puzzle = puzzle_of(opening.cards, opening.upcard, random)
        questions.append(Question(puzzle, advise(opening, RULES)))
    return tuple(questions)


@cache
def _clear_openings() -> dict[Spot, list[Situation]]:
    """Return the hands whose best move is well ahead, and is the chart's move too."""
    found = defaultdict(list)
    for opening in openings(RULES):
        situation, values = opening.situation, opening.values
        best, *others = sorted(values, key=values.__getitem__, reverse=True)
        is_clear = all(values[best] - values[other] >= CLEAR_LEAD for other in others)
        if is_clear and best is chart(RULES).move(situation):
            found[spot_of(situation)].append(situation)
    return dict(found)
