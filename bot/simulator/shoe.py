"""The simulator's shoes. To save time, they pick each card at random instead of riffling."""

from random import Random

from domain.card_sets import Stock
from domain.cards import Card
from domain.rules import Rules

_HOLE_CARD_PLACE = 4  # It follows the player's two cards and the upcard.


class QuickShoe:
    """Each draw is a fair pick from the cards left, just as after a perfect shuffle."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._cards = list(Stock(decks=rules.decks))
        self._penetration = rules.penetration
        # Of `Random`'s methods, only this one is promised to stay the same between versions.
        self._random = rng.random
        self._left = list(self._cards)
        self._dealt: list[Card] = []
        self._discards = 0  # This many of the dealt cards are from earlier rounds.

    def start_round(self) -> None:
        """Shuffle if the cut card has come out, or if the last round emptied the shoe."""
        if len(self._dealt) * 100 >= self._penetration * len(self._cards):
            self._left = list(self._cards)
            self._dealt.clear()
        self._discards = len(self._dealt)

    def draw(self) -> Card:
        left = self._left
        if not left:  # As at a table, the discards are shuffled to finish the round.
            left += self._dealt[: self._discards]
        pick = int(self._random() * len(left))
        card = left[pick]
        left[pick] = left[-1]
        left.pop()
        self._dealt.append(card)
        return card


class WatchedShoe(QuickShoe):
    """A shoe that also lists what a lone player has seen since the last shuffle."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.seen: list[Card] = []
        self._hole_card: list[Card] = []

    def start_round(self) -> None:
        super().start_round()
        # The dealer turned the hole card over at the end of the last round.
        self.seen = self.seen + self._hole_card if self._dealt else []

    def draw(self) -> Card:
        if not self._left:  # The discards are about to be shuffled, so they are unseen again.
            del self.seen[: self._discards]
        card = super().draw()
        # A strategy gets copies, so that it never holds a card that the game will turn face down.
        copy = Card(card.rank, card.suit)
        if len(self._dealt) - self._discards == _HOLE_CARD_PLACE:
            self._hole_card = [copy]
        else:
            self.seen.append(copy)
        return card
