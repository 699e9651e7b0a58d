"""The unseen cards, counted by their points: an ace is 1 and a court card is 10."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from domain.cards import Card, Rank, Suit

# Each count takes one byte, with the aces in the lowest. Taking a card out is then one
# subtraction, and the result is a cheap key for a cache.
CardCounts: TypeAlias = int

ACE, TEN = 1, 10
POINTS = range(ACE, TEN + 1)
ONE: dict[int, CardCounts] = {points: 1 << 8 * (points - 1) for points in POINTS}


class TooManyCopies(ValueError):
    """More cards of one value were named than a full shoe holds."""


class ShoeTooThin(ValueError):
    """The cards could run out within the round, or they leave the dealer nothing but a natural."""


def shoe_without(cards: Iterable[int], decks: int) -> CardCounts:
    held = {points: decks * (16 if points == TEN else 4) for points in POINTS}
    gone = Counter(cards)
    for points, copies in gone.items():
        if copies > (most := held.get(points, 0)):
            kind = "aces" if points == ACE else f"cards worth {points}"
            raise TooManyCopies(
                f"The shoe holds only {most} {kind}. Use fewer, or rules with more decks."
            )
    return sum((held[points] - gone[points]) * ONE[points] for points in POINTS)


def counts(cards: CardCounts) -> bytes:
    """Return the number of aces, of twos, and so on up to tens."""
    return cards.to_bytes(TEN, "little")


def chance(points: int, shoe: CardCounts) -> float:
    """Return the chance that the next card is worth `points`."""
    if not shoe:
        raise ShoeTooThin
    left = counts(shoe)
    return left[points - 1] / sum(left)


def best_total(hard: int, has_ace: bool) -> int:
    return hard + 10 if has_ace and hard <= 11 else hard


def name_of(points: int) -> str:
    return "A" if points == ACE else str(points)


def card_worth(points: int) -> Card:
    """Make a card that is worth `points`, so that the rules can be asked about a hand."""
    return Card(Rank(name_of(points)), Suit.SPADES)
