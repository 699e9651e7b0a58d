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

from domain.strategy.card_counts import (
    ACE,
    ONE,
    POINTS,
    TEN,
    CardCounts,
    ShoeTooThin,
    best_total,
    chance,
    counts,
)

FINAL_TOTALS = range(17, 22)
_FIELD_BITS = 64  # The largest sum, from eight decks, takes 58 bits.
_MOST_DRAWN = 12  # A dealer who shows an ace and hits soft 17 can draw this many cards.


class _Merge(NamedTuple):
    """How to merge the sets that differ only in one rank.

    The first `kept` sets hold none of that rank, and remain. Each step gives the index of a set,
    the index of the same set without that rank, and how many cards of the rank it holds.
    """

    kept: int
    steps: list[tuple[int, int, int]]


class _Draws(NamedTuple):
    orders: list[int]  # Each set's count is shifted to the field for its size and final total.
    merges: dict[int, _Merge]
    layout: Struct  # The fields are ordered by size, and then by final total.


class DealerOdds:
    def __init__(self, upcard: int, hits_soft_17: bool) -> None:
        self._upcard = upcard
        self._draws = _draws(upcard, hits_soft_17)
        self._partial_sums: dict[tuple[int, CardCounts], list[int]] = {}
        self._paybacks: dict[CardCounts, tuple[float, ...]] = {}

    def no_natural(self, shoe: CardCounts) -> float:
        if self._upcard not in (ACE, TEN):
            return 1.0
        return 1 - chance(ACE + TEN - self._upcard, shoe)

    def paybacks(self, shoe: CardCounts) -> tuple[float, ...]:
        """Return what standing pays back on each total from 16 to 21.

        A payback is twice the chance of a win plus the chance of a push.
        """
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

    def ends_below(self, total: int, shoe: CardCounts) -> float:
        """Return the chance that a dealer with no natural busts or ends below `total`."""
        finals = zip(FINAL_TOTALS, self._final_totals(shoe), strict=True)
        return 1 - sum(each for final, each in finals if final >= total) / self.no_natural(shoe)

    def _final_totals(self, shoe: CardCounts) -> list[float]:
        """Return the chance of each of `FINAL_TOTALS`. Busts and naturals make up the rest."""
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

    def _merge(self, points: int, shoe: CardCounts) -> list[int]:
        """Multiply in the ranks from `points` up to ten. `shoe` counts only those ranks."""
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
    """Return the chance of drawing given cards in a given order, for one card, two and so on."""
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


def _endings(upcard: int, hits_soft_17: bool) -> Counter[tuple[CardCounts, int, int]]:
    """Count the orders in which the dealer can draw each set of cards that is no bust or natural.

    A key is the set, its number of cards and the dealer's final total.
    """
    endings: Counter[tuple[CardCounts, int, int]] = Counter()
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
