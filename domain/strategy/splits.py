"""What a split is worth, if the player splits again only where that is better.

Cards that nobody has looked at change no odds. So each hand of a split is worth the same as the
first, and two hands are worth twice one. Only the pair cards that cause a resplit are followed
from one hand to the next.
"""

from domain.card_sets import Hand
from domain.moves import Move, hand_moves
from domain.rules import Rules
from domain.strategy.card_counts import ACE, ONE, POINTS, CardCounts, card_worth, chance, counts
from domain.strategy.hands import HandOdds


class Split:
    """Works out the expected net of splitting one pair.

    A round in which the dealer has a natural counts as 0. The pair must already be out of `shoe`.
    """

    def __init__(self, pair: int, rules: Rules, odds: HandOdds) -> None:
        self._pair = pair
        self._odds = odds
        self._max_hands = rules.max_hands if pair != ACE or rules.resplit_aces else 2
        self._moves = {
            second: hand_moves(
                Hand([card_worth(pair), card_worth(second)], is_split=True), rules, rules.max_hands
            )
            for second in POINTS
        }
        self._one_card_nets: dict[CardCounts, float] = {}

    def net(self, shoe: CardCounts, hands: int) -> float:
        """`hands` is how many the seat holds before this split."""
        return self._waiting_net(shoe, 2, self._max_hands - hands - 1)

    def _waiting_net(self, shoe: CardCounts, waiting: int, resplits: int) -> float:
        """Return the net of `waiting` one-card hands that may split `resplits` more times."""
        if not waiting:
            return 0.0
        first = self._one_card_net(shoe)
        if resplits <= 0:
            return waiting * first
        # Play the first hand whatever it draws, then add any gain from splitting it when it pairs.
        net = first + self._waiting_net(shoe, waiting - 1, resplits)
        if pairs := chance(self._pair, shoe):
            rest = shoe - ONE[self._pair]
            kept = self._two_card_net(rest, self._pair)
            kept += self._waiting_net(rest, waiting - 1, resplits)
            split_again = self._waiting_net(rest, waiting + 1, resplits - 1)
            net += pairs * max(split_again - kept, 0.0)
        return net

    def _one_card_net(self, shoe: CardCounts) -> float:
        if shoe not in self._one_card_nets:
            taken = self._odds.taken(sum(counts(shoe)))
            self._one_card_nets[shoe] = sum(
                likelihood * self._two_card_net(shoe - taken[second], second)
                for second in POINTS
                if (likelihood := chance(second, shoe))
            )
        return self._one_card_nets[shoe]

    def _two_card_net(self, shoe: CardCounts, second: int) -> float:
        odds = self._odds
        hand = shoe, self._pair + second, ACE in (self._pair, second)
        paybacks = {Move.STAND: odds.stand, Move.HIT: odds.hit, Move.DOUBLE: odds.double}
        best = max(paybacks[move](*hand) for move in self._moves[second])
        return best - odds.dealer.no_natural(shoe)
