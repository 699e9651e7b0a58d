"""How often the dealer busted or had a blackjack, against what the odds say."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import ceil, floor, sqrt
from operator import attrgetter
from typing import NamedTuple

from domain.card_sets import Hand
from domain.cards import parse_cards
from domain.seats import Outcome
from domain.stats.history import PlayedSeat
from domain.strategy.card_counts import ACE, ONE, TEN, chance, shoe_without
from domain.strategy.dealer import DealerOdds

_DEALER_MUST_PLAY = (Outcome.WIN, Outcome.PUSH, Outcome.LOSE)


@dataclass(slots=True)
class Frequency:
    tries: int = 0
    times: int = 0
    expected: float = 0
    variance: float = 0

    @property
    def usual(self) -> range:
        """The counts within two standard deviations, which chance gives 19 times in 20 or more."""
        reach = 2 * sqrt(self.variance)
        lowest, highest = floor(self.expected - reach), ceil(self.expected + reach)
        return range(max(lowest, 0), min(highest, self.tries) + 1)

    def add(self, happened: bool, likelihood: float) -> None:
        self.tries += 1
        self.times += happened
        self.expected += likelihood
        self.variance += likelihood * (1 - likelihood)


class DealerRecord(NamedTuple):
    naturals: Frequency
    busts: Frequency  # It counts only the rounds in which the dealer had to play the hand out.


def dealer_record(seats: Iterable[PlayedSeat]) -> DealerRecord:
    record, round_of = DealerRecord(Frequency(), Frequency()), attrgetter("round_id")
    for _, group in groupby(sorted(seats, key=round_of), round_of):
        first, *_ = seated = list(group)
        dealer, rules = Hand(parse_cards(first.dealer_cards)), first.rules
        full = shoe_without((), rules.decks)
        natural = 2 * chance(ACE, full) * chance(TEN, full - ONE[ACE])
        record.naturals.add(dealer.has_blackjack, natural)
        outcomes = [hand.outcome for seat in seated for hand in seat.hands]
        if not dealer.has_blackjack and any(each in _DEALER_MUST_PLAY for each in outcomes):
            bust = _bust_chance(dealer[0].rank_value, rules.decks, rules.soft17 == "hit")
            record.busts.add(dealer.is_busted, bust)
    return record


@lru_cache
def _bust_chance(upcard: int, decks: int, hits_soft_17: bool) -> float:
    return DealerOdds(upcard, hits_soft_17).ends_below(0, shoe_without((upcard,), decks))
