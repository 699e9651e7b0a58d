"""The side bet, on the three-card hand of a player's first two cards and the dealer's upcard."""

from enum import StrEnum
from math import comb
from typing import NamedTuple

from domain.cards import Card, Rank
from domain.chips import Chips


class SideHand(StrEnum):
    """The values are stored, so they must never change."""

    SAME_CARD = "same card"
    STRAIGHT_FLUSH = "straight flush"
    THREE_OF_A_KIND = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"


PAYS = {
    SideHand.SAME_CARD: 100,
    SideHand.STRAIGHT_FLUSH: 40,
    SideHand.THREE_OF_A_KIND: 30,
    SideHand.STRAIGHT: 10,
    SideHand.FLUSH: 5,
}

_ACE_TO_ACE = [*Rank, Rank.ACE]
_STRAIGHTS = {frozenset(_ACE_TO_ACE[low : low + 3]) for low in range(12)}


class Bets(NamedTuple):
    """What a player stakes before the deal."""

    main: Chips
    side: Chips = 0

    @property
    def total(self) -> Chips:
        return self.main + self.side


def side_hand(*cards: Card) -> SideHand | None:
    """Return the best line of the pay table that three cards make."""
    ranks = frozenset(card.rank for card in cards)
    is_flush = len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return SideHand.SAME_CARD if is_flush else SideHand.THREE_OF_A_KIND
    if ranks in _STRAIGHTS:
        return SideHand.STRAIGHT_FLUSH if is_flush else SideHand.STRAIGHT
    return SideHand.FLUSH if is_flush else None


def chances(decks: int) -> dict[SideHand, float]:
    """Return the chance of each line, from freshly shuffled cards."""
    same_card = 52 * comb(decks, 3)
    straight_flush = len(_STRAIGHTS) * 4 * decks**3
    ways = {
        SideHand.SAME_CARD: same_card,
        SideHand.STRAIGHT_FLUSH: straight_flush,
        SideHand.THREE_OF_A_KIND: 13 * comb(4 * decks, 3) - same_card,
        SideHand.STRAIGHT: len(_STRAIGHTS) * (4 * decks) ** 3 - straight_flush,
        SideHand.FLUSH: 4 * comb(13 * decks, 3) - same_card - straight_flush,
    }
    return {hand: count / comb(52 * decks, 3) for hand, count in ways.items()}


def house_edge(decks: int) -> float:
    """Return the share of a side bet that is lost on average."""
    return 1 - sum(chance * (PAYS[hand] + 1) for hand, chance in chances(decks).items())
