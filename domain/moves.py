"""The moves, and the one function that says which a hand may make."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, NoReturn

from domain.card_sets import Hand
from domain.errors import Obstacle
from domain.rules import Rules


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURANCE = "insurance"
    NO_INSURANCE = "no insurance"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(f"{value!r} is not a valid Move. Choose from {', '.join(cls)}.")


INSURANCE_MOVES = (Move.INSURANCE, Move.NO_INSURANCE)

_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}


class Situation(NamedTuple):
    """All that the coach knows about a decision.

    Cards are given as their points, so an ace is 1 and a court card is 10.
    """

    cards: tuple[int, ...]  # These are in ascending order.
    upcard: int
    moves: tuple[Move, ...]  # These are the moves that the player may make and can afford.
    hands: int = 1  # The seat holds more than one hand after a split.

    @property
    def is_soft(self) -> bool:
        return 1 in self.cards and sum(self.cards) <= 11

    @property
    def total(self) -> int:
        return sum(self.cards) + 10 * self.is_soft


def obstacle(move: Move, hand: Hand, rules: Rules, hands: int = 1) -> Obstacle | None:
    """Return why `move` is forbidden, or None if it is legal. The seat holds `hands` hands."""
    check = _CHECKS.get(move)
    return check(hand, rules, hands) if check else Obstacle.NO_INSURANCE_OFFERED


def hand_moves(hand: Hand, rules: Rules, hands: int = 1) -> tuple[Move, ...]:
    """Return the legal moves of a hand. A hand that has reached 21 can only stand."""
    if hand.value >= 21:
        return (Move.STAND,)
    return tuple([move for move, check in _CHECKS.items() if check(hand, rules, hands) is None])


def _check_hit(hand: Hand, rules: Rules, hands: int) -> Obstacle | None:
    return Obstacle.SPLIT_ACES if hand.is_split and hand[0].rank_value == 1 else None


def _check_double(hand: Hand, rules: Rules, hands: int) -> Obstacle | None:
    if rules.double == "off":
        return Obstacle.RULE_IS_OFF
    if len(hand) != 2:
        return Obstacle.NOT_FIRST_TWO_CARDS
    if hand.is_split and hand[0].rank_value == 1:
        return Obstacle.SPLIT_ACES
    if hand.is_split and not rules.das:
        return Obstacle.AFTER_SPLIT
    if rules.double != "any" and hand.value not in _DOUBLING_TOTALS[rules.double]:
        return Obstacle.WRONG_TOTAL
    return None


def _check_split(hand: Hand, rules: Rules, hands: int) -> Obstacle | None:
    if rules.max_hands == 1:
        return Obstacle.RULE_IS_OFF
    if not hand.is_pair:
        return Obstacle.NOT_A_PAIR if len(hand) == 2 else Obstacle.NOT_FIRST_TWO_CARDS
    if hands >= rules.max_hands:
        return Obstacle.TOO_MANY_HANDS
    is_split_ace = hand.is_split and hand[0].rank_value == 1
    return Obstacle.SPLIT_ACES if is_split_ace and not rules.resplit_aces else None


def _check_surrender(hand: Hand, rules: Rules, hands: int) -> Obstacle | None:
    if rules.surrender == "off":
        return Obstacle.RULE_IS_OFF
    if len(hand) != 2:
        return Obstacle.NOT_FIRST_TWO_CARDS
    return Obstacle.AFTER_SPLIT if hand.is_split else None


_CHECKS: dict[Move, Callable[[Hand, Rules, int], Obstacle | None]] = {
    Move.HIT: _check_hit,
    Move.STAND: lambda hand, rules, hands: None,
    Move.DOUBLE: _check_double,
    Move.SPLIT: _check_split,
    Move.SURRENDER: _check_surrender,
}
