"""A player's results in one server, and how well they played."""

from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from domain.card_sets import Hand
from domain.cards import parse_cards
from domain.chips import Chips
from domain.seats import Outcome
from domain.side_bet import house_edge
from domain.stats.habits import MistakeKind, kind_of
from domain.stats.history import PlayedSeat
from domain.strategy.grading import Mistake

HANDS_TO_SCALE_LUCK = 10
RANKED_DECISIONS = 200
RECENT_ROUNDS = 100
SKILL_SCALE = 1_000_000
PERFECT_SKILL = 100
MOVES_FOR_A_POINT = 1000


def skill_points(skill: int) -> float:
    """Perfect play has 100 points, and each bet that mistakes cost in 1,000 moves takes one off."""
    return PERFECT_SKILL + skill * MOVES_FOR_A_POINT / SKILL_SCALE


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
        first, *others = seat.hands
        if first.outcome is Outcome.PUSH and not others:  # Only its cards tell a tied natural.
            self.naturals += Hand(parse_cards(first.cards)).has_blackjack
        self.naturals += first.outcome is Outcome.BLACKJACK


@dataclass(slots=True)
class PlayerStats:
    """The totals of the seats that have been graded so far."""

    through: int = 0  # This is the id of the last graded seat.
    results: Results = field(default_factory=Results)
    expected: float = 0  # This is the average net of the same bets and moves.
    variance: float = 0  # This sums the square of each round's distance from its average.
    # The next six fields leave out rounds with a hint, and moves that the clock made.
    decisions: int = 0
    mistakes: int = 0
    given_away: float = 0  # This is counted for each chip bet.
    right_in_a_row: int = 0
    most_right_in_a_row: int = 0
    habits: dict[MistakeKind, tuple[int, float]] = field(default_factory=dict)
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
    def share_with_worse_luck(self) -> float | None:
        """Return the share of players who would end lower with the same bets and moves."""
        if self.results.hands < HANDS_TO_SCALE_LUCK or not self.variance:
            return None
        return NormalDist(self.expected, sqrt(self.variance)).cdf(self.results.net)

    def add(self, seat: PlayedSeat, edge: float) -> None:
        """Add a graded seat. `edge` is the expected return of best play under its rules."""
        # What a timeout or a finer point costs is expected too, or it would show as bad luck.
        expected = seat.bet * (edge - sum(mistake.cost for mistake in seat.mistakes or ()))
        if seat.side:
            expected -= seat.side * house_edge(seat.rules.decks)
        self.through = seat.id
        self.results.add(seat)
        self.expected += expected
        self.variance += (seat.net - expected) ** 2
        self.recent_hints = (self.recent_hints + "01"[seat.hinted])[-RECENT_ROUNDS:]
        if not seat.hinted:
            self._add_decisions(seat, seat.own_mistakes())

    def clear_skill(self) -> None:
        """Start the count of decisions afresh. The results stay."""
        self.decisions, self.mistakes, self.given_away, self.habits = 0, 0, 0, {}

    def _add_decisions(self, seat: PlayedSeat, mistakes: list[Mistake]) -> None:
        self.decisions += seat.own_decisions
        wrong = {mistake.decision for mistake in mistakes}
        for place, decision in enumerate(seat.decisions):
            if not decision.is_timeout:
                self.right_in_a_row = 0 if place in wrong else self.right_in_a_row + 1
                self.most_right_in_a_row = max(self.most_right_in_a_row, self.right_in_a_row)
        for mistake in mistakes:
            self.mistakes += 1
            self.given_away += mistake.cost
            kind = kind_of(seat.decisions[mistake.decision], mistake.best)
            times, lost = self.habits.get(kind, (0, 0.0))
            self.habits[kind] = (times + 1, lost + mistake.cost * seat.bet)
