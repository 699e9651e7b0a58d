"""Practice: which decision to deal next, and how much of the chart a player knows."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple, TypeAlias

from domain.moves import Move
from domain.rules import Rules
from domain.stats.habits import MistakeCounts
from domain.strategy.card_counts import ACE, POINTS, best_total
from domain.strategy.charts import Chart, Spot, spot_of
from domain.strategy.move_odds import situation_of
from domain.training.puzzles import Puzzle, pick, puzzle_of

RIGHT_ANSWERS_TO_MEND = 2
_SHARE_OF_MISTAKES = 0.5  # While there are mistakes to mend, this share of the hands are those.
_INSURANCE = Spot("insurance", 0, ACE)

Square: TypeAlias = tuple[str, int]  # A chart's row, by its label, and an upcard.
Hands: TypeAlias = dict[Spot, list[tuple[int, ...]]]


class Mark(IntEnum):
    """A square covers several spots, and has the highest of their marks."""

    UNTRIED = 0
    KNOWN = 1
    TO_MEND = 2


class Record(NamedTuple):
    answers_owed: int  # This many right answers in a row will mend the spot.
    real_mistakes: int = 0  # This many mistakes in real hands have been taken into account.
    best: Move | None = None  # This was the right answer in the hand that was missed.


@dataclass(slots=True)
class Progress:
    answered: int = 0
    records: dict[Spot, Record] = field(default_factory=dict)
    last_spot: Spot | None = None

    def take_in(self, mistakes: MistakeCounts, rules: Rules, chart: Chart) -> None:
        """A new mistake in a real hand puts its spot back among those to mend.

        It is left out if no hand that practice can deal has the same right answer.
        """
        times: defaultdict[Spot, Counter[Move]] = defaultdict(Counter)
        for (shape, total, upcard, _, best), (count, _) in mistakes.items():
            times[Spot(shape, total, upcard)][Move(best)] += count
        for spot, missed in times.items():
            moves = [move for move, _ in missed.most_common() if _like(spot, move, rules, chart)]
            record = self.records.get(spot, Record(0))
            if moves and missed.total() != record.real_mistakes:
                self.records[spot] = Record(RIGHT_ANSWERS_TO_MEND, missed.total(), moves[0])
            elif moves and not record.best:
                self.records[spot] = record._replace(best=moves[0])

    def answer(self, spot: Spot, best: Move, *, is_right: bool) -> bool:
        """Return whether this answer mends a mistake."""
        owed, real_mistakes, missed = self.records.get(spot, Record(0))
        still_owed = max(owed - 1, 0) if is_right else RIGHT_ANSWERS_TO_MEND
        self.records[spot] = Record(still_owed, real_mistakes, missed if is_right else best)
        self.answered += 1
        self.last_spot = spot
        return owed > 0 and not still_owed

    def mark(self, spot: Spot) -> Mark:
        if spot not in self.records:
            return Mark.UNTRIED
        return Mark.TO_MEND if self.records[spot].answers_owed else Mark.KNOWN

    def to_mend(self, rules: Rules) -> list[Spot]:
        """Those that were missed most often in real hands come first."""
        spots = [spot for spot in _hands(rules) if self.mark(spot) is Mark.TO_MEND]
        return sorted(spots, key=lambda spot: -self.records[spot].real_mistakes)

    def marks(self, rules: Rules, chart: Chart) -> dict[Square, Mark]:
        return {key: max(map(self.mark, spots)) for key, spots in _squares(rules, chart).items()}

    def deal(self, rules: Rules, chart: Chart, random: Random) -> Puzzle:
        """Deal a mistake to mend, or else a square not yet tried. No spot comes twice running."""
        spots = [spot for spot in self.to_mend(rules) if spot != self.last_spot]
        if spots and random.random() < _SHARE_OF_MISTAKES:
            weights = [1 + self.records[spot].real_mistakes for spot in spots]
            (spot,) = random.choices(spots, weights)
        else:
            squares = [[_INSURANCE], *_squares(rules, chart).values()]
            untried = [each for each in squares if not any(map(self.mark, each))]
            others = [each for each in squares if self.last_spot not in each]
            spot = pick(pick(untried or others, random), random)
        owed, _, best = self.records.get(spot, Record(0))
        hands = _like(spot, best, rules, chart) if owed and best else []
        puzzle = puzzle_of(pick(hands or _hands(rules)[spot], random), spot.upcard, random)
        return puzzle._replace(is_insurance=spot == _INSURANCE)


@lru_cache(maxsize=16)
def _hands(rules: Rules) -> Hands:
    """Return the usual hands for each spot. Hard 20 takes three cards, since two are a pair."""
    two_cards = _hands_of_length(2, rules)
    against_ace = [hand for spot in two_cards if spot.upcard == ACE for hand in two_cards[spot]]
    return _hands_of_length(3, rules) | two_cards | {_INSURANCE: against_ace}


@lru_cache(maxsize=32)
def _hands_of_length(length: int, rules: Rules) -> Hands:
    found = defaultdict(list)
    for hand in combinations_with_replacement(POINTS, length):
        if best_total(sum(hand), ACE in hand) < 21:
            found[spot_of(situation_of(hand, ACE, rules))].append(hand)
    return {spot._replace(upcard=upcard): found[spot] for spot in found for upcard in POINTS}


@lru_cache(maxsize=4096)
def _like(spot: Spot, best: Move, rules: Rules, chart: Chart) -> list[tuple[int, ...]]:
    """Return the spot's hands whose right answer is `best`.

    A third card rules out a double and a surrender, so it can change the answer.
    """
    usual = _hands(rules).get(spot, [])
    if not (usual and chart.row(spot)):
        return usual
    for hands in (usual, _hands_of_length(3, rules).get(spot, [])):
        # The chart gives one answer for all the hands of a spot that have the same length.
        if hands and chart.move(situation_of(hands[0], spot.upcard, rules)) is best:
            return hands
    return []


@lru_cache(maxsize=16)
def _squares(rules: Rules, chart: Chart) -> dict[Square, list[Spot]]:
    found = defaultdict(list)
    for spot in _hands(rules):
        if row := chart.row(spot):
            found[row[0], spot.upcard].append(spot)
    return dict(found)
