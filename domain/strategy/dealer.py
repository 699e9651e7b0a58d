"""The exact chance of each total that the dealer can end on, for many shoes at once.

The dealer draws a given set of k cards from a shoe of n with the chance

    orders × perm(aces left, aces drawn) × … × perm(tens left, tens drawn) / perm(n, k)

where `orders` counts the orders in which the rules let those cards come. The sets and their orders
depend only on the upcard, so they are listed once. A hint then needs the sum over a thousand sets
for a thousand shoes. Two things make that quick:

- The factors are multiplied in one rank at a time, tens first, and sets that differ in no lower
  rank are merged. Shoes that agree on their high ranks share that work.
- The sums for each k and each final total lie side by side in one long integer, so that a single
  multiplication serves them all, with no rounding. The largest k comes lowest, which keeps most
  of these integers short.
"""

from collections import Counter
from functools import cache
from math import perm
from operator import mul
from struct import Struct
from typing import NamedTuple

from domain.strategy.tally import (
    ACE,
    ONE,
    POINTS,
    TEN,
    ShoeTooThin,
    Tally,
    best_total,
    chance,
    counts,
)

FINAL_TOTALS = range(17, 22)
_FIELD_BITS = 64  # the largest sum, from eight decks, takes 58
_MOST_DRAWN = 12  # by a dealer who shows an ace and hits soft 17


class _Merge(NamedTuple):
    """How to be rid of one rank. The sets that hold none of it come first, and stay."""

    kept: int
    steps: list[tuple[int, int, int]]  # a set, the same without this rank, and the copies it holds


class _Draws(NamedTuple):
    orders: list[int]  # for each set, shifted to the field of its size and final total
    merges: dict[int, _Merge]
    layout: Struct  # of the fields: by size, then by final total


class DealerOdds:
    def __init__(self, upcard: int, hits_soft_17: bool) -> None:
        self._upcard = upcard
        self._draws = _draws(upcard, hits_soft_17)
        self._partial_sums: dict[tuple[int, Tally], list[int]] = {}
        self._paybacks: dict[Tally, tuple[float, ...]] = {}

    def no_natural(self, shoe: Tally) -> float:
        if self._upcard not in (ACE, TEN):
            return 1.0
        return 1 - chance(ACE + TEN - self._upcard, shoe)

    def paybacks(self, shoe: Tally) -> tuple[float, ...]:
        """Twice the chance to win plus the chance to push, for standing on each of 16 to 21."""
        if known := self._paybacks.get(shoe):
            return known
        finals = self._final_totals(shoe)
        wins = self.no_natural(shoe) - sum(finals)
        paybacks = [2 * wins]
        for pushes in finals:
            paybacks.append(2 * wins + pushes)
            wins += pushes
        known = self._paybacks[shoe] = tuple(paybacks)
        return known

    def _final_totals(self, shoe: Tally) -> list[float]:
        """The chance of each of `FINAL_TOTALS`. The rest is a bust or a natural."""
        left = counts(shoe)
        size = sum(left)
        if size < 17 and self._upcard + sum(map(mul, left, POINTS)) < 17:
            raise ShoeTooThin
        (packed,) = self._merge(ACE, shoe)
        layout, totals = self._draws.layout, len(FINAL_TOTALS)
        fields = layout.unpack(packed.to_bytes(layout.size))
        chances = _chance_of_one_deal(size)
        return [sum(map(mul, fields[total::totals], chances)) for total in range(totals)]

    def release(self) -> None:
        """Free the partial sums. They are large, and only save time."""
        self._partial_sums.clear()

    def _merge(self, points: int, shoe: Tally) -> list[int]:
        """The sums once the ranks from `points` up are in. `shoe` counts only those ranks."""
        if points == TEN:
            sums = self._draws.orders
        elif not (sums := self._partial_sums.get((points, shoe >> 8), [])):
            sums = self._partial_sums[points, shoe >> 8] = self._merge(points + 1, shoe >> 8)
        kept, steps = self._draws.merges[points]
        ways = _ways_to_draw(shoe & 0xFF)
        merged = sums[:kept]
        for source, target, copies in steps:
            merged[target] += sums[source] * ways[copies]
        return merged


@cache
def _ways_to_draw(left: int) -> list[int]:
    return [perm(left, copies) for copies in range(_MOST_DRAWN + 1)]


@cache
def _chance_of_one_deal(size: int) -> list[float]:
    """That given cards come in a given order: one card, two cards, and so on."""
    return [1 / perm(size, drawn) for drawn in range(1, min(size, _MOST_DRAWN) + 1)]


@cache
def _draws(upcard: int, hits_soft_17: bool) -> _Draws:
    endings = _endings(upcard, hits_soft_17)
    most_cards, totals = max(size for _, size, _ in endings), len(FINAL_TOTALS)
    orders = {
        cards: count << _FIELD_BITS * ((most_cards - size) * totals + 21 - total)
        for (cards, size, total), count in endings.items()
    }
    sets = sorted({cards % ONE[points] for cards in orders for points in POINTS} | set(orders))
    place = {cards: index for index, cards in enumerate(sets)}
    merges = {}
    live = set(orders)
    for points in reversed(POINTS):
        one = ONE[points]
        steps = [(place[cards], place[cards % one], cards // one) for cards in live if cards >= one]
        live = {cards % one for cards in live}
        merges[points] = _Merge(place[max(live)] + 1, steps)
    layout = Struct(f">{most_cards * totals}Q")
    return _Draws([orders.get(cards, 0) for cards in sets], merges, layout)


def _endings(upcard: int, hits_soft_17: bool) -> Counter[tuple[Tally, int, int]]:
    """In how many orders each (cards, size, total) comes, busts and naturals aside."""
    endings: Counter[tuple[Tally, int, int]] = Counter()
    drawing = Counter({(0, upcard, upcard == ACE): 1})
    size = 0
    while drawing:
        size += 1
        before, drawing = drawing, Counter()
        for (cards, old_hard, had_ace), orders in before.items():
            for points in POINTS[: 21 - old_hard]:
                hard, has_ace = old_hard + points, had_ace or points == ACE
                total = best_total(hard, has_ace)
                if total < 17 or (hits_soft_17 and total == 17 and hard != total):
                    drawing[cards + ONE[points], hard, has_ace] += orders
                elif (size, total) != (1, 21):
                    endings[cards + ONE[points], size, total] += orders
    return endings
