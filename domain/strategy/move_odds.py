"""What each move is worth and which is best, from the hand, the upcard and the rules."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache

from domain.card_sets import Hand
from domain.moves import Move, Situation, hand_moves
from domain.rules import Rules
from domain.strategy.card_counts import (
    ACE,
    TEN,
    CardCounts,
    ShoeTooThin,
    card_worth,
    chance,
    counts,
    shoe_without,
)
from domain.strategy.dealer import DealerOdds
from domain.strategy.hands import HandOdds, clear_choices
from domain.strategy.splits import Split

AS_GOOD = 1e-9  # Moves whose values are this close differ only by rounding.

# A split has too many ways to go on, so only its first few cards, the pair included, are taken out
# of the shoe. A split of tens follows every card, since tens pair often and seldom draw.
_QUICK_DEPTH = 5


@lru_cache(maxsize=4096)
def move_values(
    situation: Situation, rules: Rules, seen: tuple[int, ...] = ()
) -> Mapping[Move, float]:
    """Return the expected net of each move, for each chip of the opening bet.

    The values assume that the dealer has peeked and has no natural. Insurance comes before the
    peek, and its value is that of the side bet alone. `seen` holds the points of other cards that
    have left the shoe.
    """
    return MoveOdds(rules, situation.upcard, seen).values(situation)


def best_move(situation: Situation, rules: Rules) -> Move:
    """Return the move that wins most on average, as in `best_move(game.situation(player), rules)`.

    It knows the hand, the upcard and the rules. It counts no cards, so it never takes insurance.
    """
    return best_moves(rules)(situation)


# Working out all the moves takes seconds, so they are kept for the last few sets of rules.
@lru_cache(maxsize=4)
def best_moves(rules: Rules) -> Callable[[Situation], Move]:
    """Return `best_move` for one set of rules."""
    odds_against = cache(lambda upcard: MoveOdds(rules, upcard))

    @cache
    def best(situation: Situation) -> Move:
        if not situation.moves:
            raise ValueError("This player has no move to make. Check game.legal_moves(player).")
        odds: MoveOdds = odds_against(situation.upcard)
        values = odds.values(situation)
        odds.release()
        return max(values, key=values.__getitem__)

    return best


def situation_of(cards: Iterable[int], upcard: int, rules: Rules) -> Situation:
    """Describe a hand that was not split, after the peek, whose player can afford any move."""
    points = tuple(sorted(cards))
    return Situation(points, upcard, hand_moves(Hand(map(card_worth, points)), rules))


class MoveOdds:
    """Values many hands against one upcard, and reuses the work that they share."""

    def __init__(self, rules: Rules, upcard: int, seen: tuple[int, ...] = ()) -> None:
        self._rules = rules
        self._gone = (upcard, *seen)
        self._dealer = DealerOdds(upcard, hits_soft_17=rules.soft17 == "hit")
        shoe = shoe_without(self._gone, rules.decks)
        clear = None if seen else clear_choices(self._dealer, shoe)
        self._exact = HandOdds(self._dealer, clear_choices=clear)
        self._quick = HandOdds(self._dealer, sum(counts(shoe)) - _QUICK_DEPTH, clear)

    def values(self, situation: Situation) -> dict[Move, float]:
        if sum(situation.cards) > 21:
            raise ValueError("a busted hand has no moves")
        shoe = shoe_without(self._gone + situation.cards, self._rules.decks)
        return {move: self._value(move, situation, shoe) for move in situation.moves}

    def release(self) -> None:
        """Free most of the memory, but keep the values found so far."""
        self._dealer.release()

    def _value(self, move: Move, situation: Situation, shoe: CardCounts) -> float:
        if move is Move.NO_INSURANCE:
            return 0.0
        if move is Move.INSURANCE:  # It stakes half a bet and pays 2 to 1.
            return (3 * chance(TEN, shoe) - 1) / 2
        if move is Move.SURRENDER:
            return -0.5
        cards, exact = situation.cards, self._exact
        if move is Move.STAND and situation.hands == 1 and sorted(cards) == [ACE, TEN]:
            pays, per = self._rules.natural_odds
            return pays / per
        no_natural = self._dealer.no_natural(shoe)
        if not no_natural:
            raise ShoeTooThin
        if move is Move.SPLIT:
            odds = exact if cards[0] == TEN else self._quick
            return Split(cards[0], self._rules, odds).net(shoe, situation.hands) / no_natural
        payback = {Move.STAND: exact.stand, Move.HIT: exact.hit, Move.DOUBLE: exact.double}[move]
        return payback(shoe, sum(cards), ACE in cards) / no_natural - 1
