"""A player's results in one server, and how well they played."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from domain.chips import Chips
from domain.moves import INSURANCE_MOVES, Move, Situation
from domain.seats import Outcome
from domain.stats.history import Mistake, PlayedSeat
from domain.table.round import Decision

RANKED_DECISIONS = 200
RECENT_ROUNDS = 100
SKILL_SCALE = 1_000_000


class Grade(NamedTuple):
    mistakes: list[Mistake]
    edge: float  # This is the expected return of best play under the round's rules.


class Habit(NamedTuple):
    """One wrong move in one kind of spot."""

    shape: str  # "hard", "soft", "pair" or "insurance"
    total: int  # For a pair, this is the points of one card.
    upcard: int
    move: str
    best: str


HabitKey: TypeAlias = tuple[str, int, int, str, str]


def habit_of(decision: Decision, best: Move) -> Habit:
    situation, move = decision.situation, decision.move
    return Habit(*_shape(situation), situation.upcard, move.value, best.value)


def _shape(situation: Situation) -> tuple[str, int]:
    cards, total = situation.cards, sum(situation.cards)
    if situation.moves[0] in INSURANCE_MOVES:
        return "insurance", 0
    if Move.SPLIT in situation.moves:
        return "pair", cards[0]
    return ("soft", total + 10) if 1 in cards and total <= 11 else ("hard", total)


@dataclass(slots=True)
class Results:
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    naturals: int = 0
    net: Chips = 0

    @property
    def losses(self) -> int:
        return self.hands - self.wins - self.pushes

    def add(self, seat: PlayedSeat) -> None:
        self.net += seat.net
        self.hands += len(seat.hands)
        for hand in seat.hands:
            self.wins += hand.net > 0
            self.pushes += hand.outcome is Outcome.PUSH
        first = seat.hands[0]
        ranks = {card[:-1] for card in first.cards.split()}
        if len(seat.hands) == 1 and first.cards.count(" ") == 1 and "A" in ranks:
            self.naturals += not ranks.isdisjoint(("10", "J", "Q", "K"))


@dataclass(slots=True)
class PlayerStats:
    """The totals of the seats that have been graded so far."""

    through: int = 0  # This is the id of the last graded seat.
    results: Results = field(default_factory=Results)
    expected: float = 0  # This is the average net of the same bets and moves.
    # The next four fields leave out rounds with a hint, and moves that the clock made.
    decisions: int = 0
    mistakes: int = 0
    given_away: float = 0  # This is counted for each chip bet.
    # Each habit has a count and the chips lost. A plain tuple as its key is far quicker to load.
    habits: dict[HabitKey, tuple[int, float]] = field(default_factory=dict)
    recent_hints: str = ""  # Each recent round adds a 1 if it had a hint, or else a 0.

    @property
    def leans_on_hints(self) -> bool:
        return self.recent_hints.count("1") * 10 > len(self.recent_hints)

    @property
    def skill(self) -> int | None:
        """Millionths of a bet given away for each decision, negated so that more is better."""
        if self.decisions < RANKED_DECISIONS or self.leans_on_hints:
            return None
        return -round(self.given_away / self.decisions * SKILL_SCALE)

    @property
    def costliest_habit(self) -> Habit | None:
        key = max(self.habits, key=lambda habit: self.habits[habit][1], default=None)
        return key and Habit(*key)

    def add(self, seat: PlayedSeat, grade: Grade) -> None:
        # What a timeout costs is expected too, or else it would show as bad luck.
        cost = sum(mistake.cost for mistake in grade.mistakes)
        self.through = seat.id
        self.results.add(seat)
        self.expected += seat.bet * (grade.edge - cost)
        self.recent_hints = (self.recent_hints + "01"[seat.hinted])[-RECENT_ROUNDS:]
        if seat.hinted:
            return
        self.decisions += seat.own_decisions
        for mistake in seat.own_mistakes(grade.mistakes):
            self.mistakes += 1
            self.given_away += mistake.cost
            habit = habit_of(seat.decisions[mistake.decision], mistake.best)
            times, lost = self.habits.get(habit, (0, 0.0))
            self.habits[habit] = (times + 1, lost + mistake.cost * seat.bet)
