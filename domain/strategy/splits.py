"""What a split is worth, if the player splits again whenever the rules allow.

Cards that nobody has looked at change no odds. So each hand of a split is worth the same as the
first, and two hands are worth twice one. What resplitting adds is rare enough to be worked out
with the quick, inexact odds.
"""

from collections.abc import Callable
from functools import cache

from domain.card_sets import Hand
from domain.moves import Move, hand_moves
from domain.rules import Rules
from domain.strategy.hands import HandOdds
from domain.strategy.tally import ACE, ONE, POINTS, Tally, card_worth, chance


class Split:
    """Nets count nothing where the dealer has a natural. A `shoe` is without the pair."""

    def __init__(self, pair: int, rules: Rules) -> None:
        self._pair = pair
        self._rules = rules
        self._moves = {
            second: hand_moves(
                Hand([card_worth(pair), card_worth(second)], is_split=True), rules, rules.max_hands
            )
            for second in POINTS
        }

    def net(self, shoe: Tally, hands: int, exact: HandOdds, quick: HandOdds) -> float:
        """`hands` is how many the seat holds before this split."""
        net = 2 * self._one_card_net(shoe, exact)
        resplits = self._rules.max_hands - hands - 1
        if resplits > 0 and (self._pair != ACE or self._rules.resplit_aces):
            net_of = self._with_resplits(quick)
            net += net_of(shoe, 2, resplits) - net_of(shoe, 2, 0)
        return net

    def _with_resplits(self, odds: HandOdds) -> Callable[[Tally, int, int], float]:
        one_card_net = cache(lambda shoe: self._one_card_net(shoe, odds))

        def net_of(shoe: Tally, waiting: int, resplits: int) -> float:
            """Of `waiting` hands that each hold one card."""
            if not waiting:
                return 0.0
            first = one_card_net(shoe)
            if not resplits:
                return waiting * first
            # Play the first hand whatever it draws, then correct for the times that it pairs.
            net = first + net_of(shoe, waiting - 1, resplits)
            if pairs := chance(self._pair, shoe):
                rest = shoe - ONE[self._pair]
                kept = self._two_card_net(rest, self._pair, odds)
                kept += net_of(rest, waiting - 1, resplits)
                net += pairs * (net_of(rest, waiting + 1, resplits - 1) - kept)
            return net

        return net_of

    def _one_card_net(self, shoe: Tally, odds: HandOdds) -> float:
        return sum(
            likelihood * self._two_card_net(shoe - ONE[second], second, odds)
            for second in POINTS
            if (likelihood := chance(second, shoe))
        )

    def _two_card_net(self, shoe: Tally, second: int, odds: HandOdds) -> float:
        hand = shoe, self._pair + second, ACE in (self._pair, second)
        paybacks = {Move.STAND: odds.stand, Move.HIT: odds.hit, Move.DOUBLE: odds.double}
        best = max(paybacks[move](*hand) for move in self._moves[second])
        return best - odds.dealer.no_natural(shoe)
