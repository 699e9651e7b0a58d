"""Each way in which a round can open from a full shoe."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from domain.moves import Move
from domain.rules import Rules
from domain.strategy.card_counts import ACE, ONE, POINTS, TEN, chance, shoe_without
from domain.strategy.move_odds import MoveOdds, situation_of


class Opening(NamedTuple):
    cards: tuple[int, int]  # These are in ascending order.
    upcard: int
    chance: float  # This is the chance that these three cards are dealt.
    dealer_natural: float  # This is the chance of a dealer's natural, given these three cards.
    values: dict[Move, float]

    @property
    def net(self) -> float:
        """What best play wins for each chip bet, with the dealer's naturals counted in."""
        against_natural = 0 if self.cards == (ACE, TEN) else -1
        played = max(self.values.values())
        return self.dealer_natural * against_natural + (1 - self.dealer_natural) * played


@lru_cache(maxsize=1)  # The daily challenge asks for them again, with their chart.
def openings(rules: Rules) -> tuple[Opening, ...]:
    found = []
    full = shoe_without((), rules.decks)
    for upcard in POINTS:
        odds = MoveOdds(rules, upcard)
        for cards in combinations_with_replacement(POINTS, 2):
            shoe, likelihood = full, 1.0 if cards[0] == cards[1] else 2.0
            for points in (upcard, *cards):
                likelihood *= chance(points, shoe)
                shoe -= ONE[points]
            natural = chance(ACE + TEN - upcard, shoe) if upcard in (ACE, TEN) else 0.0
            values = odds.values(situation_of(cards, upcard, rules))
            found.append(Opening(cards, upcard, likelihood, natural, values))
            odds.release()  # Keeping all the sums would save a fifth of the time, for 35 MB.
    return tuple(found)
