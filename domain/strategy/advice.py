"""The best move, with the figures that explain it."""

from functools import lru_cache
from typing import NamedTuple

from domain.moves import INSURANCE_MOVES, Move, Situation
from domain.rules import Rules
from domain.strategy.card_counts import ACE, ONE, POINTS, TEN, best_total, chance, shoe_without
from domain.strategy.dealer import DealerOdds
from domain.strategy.move_odds import AS_GOOD, move_values


class Chances(NamedTuple):
    """All but the first assume that the dealer has no natural."""

    dealer_natural: float
    dealer_busts: float = 0
    stand_wins: float = 0
    card_busts: float = 0  # This and the rest are about taking exactly one more card.
    card_improves: float = 0
    card_wins: float = 0
    card_loses: float = 0


class Advice(NamedTuple):
    situation: Situation
    values: dict[Move, float]  # Each is for one chip of the opening bet. The best move is first.
    chances: Chances

    @property
    def best(self) -> Move:
        return next(iter(self.values))


class Verdict(NamedTuple):
    """What the coach makes of one move."""

    advice: Advice
    move: Move
    chart_move: Move | None

    @property
    def cost(self) -> float:
        return self.advice.values[self.advice.best] - self.advice.values[self.move]

    @property
    def is_best(self) -> bool:
        return self.cost <= AS_GOOD

    @property
    def is_right(self) -> bool:
        return self.is_best or self.move is self.chart_move


@lru_cache(maxsize=1024)
def advise(situation: Situation, rules: Rules) -> Advice:
    values = sorted(move_values(situation, rules).items(), key=lambda item: -item[1])
    return Advice(situation, dict(values), chances_of(situation, rules))


def chances_of(situation: Situation, rules: Rules) -> Chances:
    cards, upcard = situation.cards, situation.upcard
    shoe = shoe_without((upcard, *cards), rules.decks)
    if situation.moves == INSURANCE_MOVES:
        return Chances(chance(TEN, shoe))
    dealer = DealerOdds(upcard, hits_soft_17=rules.soft17 == "hit")
    busts = improves = wins = loses = 0.0
    for points in (each for each in POINTS if chance(each, shoe)):
        rest = shoe - ONE[points]
        # That the dealer has no natural says a little about the next card, too.
        likelihood = chance(points, shoe) * dealer.no_natural(rest) / dealer.no_natural(shoe)
        total = best_total(sum(cards) + points, ACE in (*cards, points))
        if total > 21:
            busts += likelihood
        else:
            improves += likelihood * (total > situation.total)
            wins += likelihood * dealer.ends_below(total, rest)
            loses += likelihood * (1 - dealer.ends_below(total + 1, rest))
    return Chances(
        dealer_natural=1 - dealer.no_natural(shoe),
        dealer_busts=dealer.ends_below(0, shoe),
        stand_wins=dealer.ends_below(situation.total, shoe),
        card_busts=busts,
        card_improves=improves,
        card_wins=wins,
        card_loses=loses + busts,
    )
