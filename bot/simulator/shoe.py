"""A shoe for speed. A table riffles all its cards; this one shuffles only those that it deals."""

from random import Random

from domain.card_sets import Stock
from domain.cards import Card
from domain.rules import Rules


class QuickShoe:
    """Each draw is a fair pick from the cards left, just as after a perfect shuffle."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._cards = list(Stock(decks=rules.decks))
        self._penetration = rules.penetration
        # Of `Random`'s methods, only this one is promised to stay the same between versions.
        self._random = rng.random
        self._left = list(self._cards)
        self._dealt: list[Card] = []
        self._discards = 0  # how many of the dealt cards are from earlier rounds

    def start_round(self) -> None:
        """Shuffle if the cut card has come out, or if the last round emptied the shoe."""
        if len(self._dealt) * 100 >= self._penetration * len(self._cards):
            self._left = list(self._cards)
            self._dealt.clear()
        self._discards = len(self._dealt)

    def draw(self) -> Card:
        left = self._left
        if not left:  # as at a table, the discards are shuffled to finish the round
            left += self._dealt[: self._discards]
        pick = int(self._random() * len(left))
        card = left[pick]
        left[pick] = left[-1]
        left.pop()
        self._dealt.append(card)
        return card
