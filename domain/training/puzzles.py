"""One decision to make, with real cards to show and no chips at stake."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from domain.cards import Card, Rank, Suit
from domain.moves import INSURANCE_MOVES, Situation
from domain.rules import Rules
from domain.strategy.move_odds import situation_of

T = TypeVar("T")


class Puzzle(NamedTuple):
    upcard: Card
    hand: list[Card]
    is_insurance: bool = False

    def situation(self, rules: Rules) -> Situation:
        points = [card.rank_value for card in self.hand]
        situation = situation_of(points, self.upcard.rank_value, rules)
        return situation._replace(moves=INSURANCE_MOVES) if self.is_insurance else situation


def puzzle_of(hand: Sequence[int], upcard: int, random: Random) -> Puzzle:
    """Choose cards for these points. Their suits all differ, so that one deck could deal them."""
    suits = sorted(Suit, key=lambda _: random.random())
    first, *rest = (
        Card(pick([rank for rank in Rank if rank.points == points], random), suit)
        for points, suit in zip((upcard, *hand), suits, strict=False)
    )
    return Puzzle(first, sorted(rest, key=lambda _: random.random()))


def pick(choices: Sequence[T], random: Random) -> T:
    """Python promises the same numbers from a seed only for `random()`, and not for `choice`."""
    return choices[int(random.random() * len(choices))]
