"""Cards that belong together: a hand, and the stock that it is dealt from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Protocol

from domain.cards import NEW_DECK, Card, Rank, Suit, spell
from domain.errors import OutOfCards
from domain.shuffle import RandomBits, riffle


class CardSource(Protocol):
    """Anything that a game can deal from, such as a `Stock`."""

    def draw(self) -> Card: ...


class CardSet:
    __slots__ = ("_cards", "decks")

    def __init__(self, cards: Iterable[Card] = (), decks: int = 1) -> None:
        self._cards = list(cards)
        self.decks = decks

    @property
    def is_valid(self) -> bool:
        """Whether it holds only standard cards, and none more often than its decks allow."""
        if not all(isinstance(card, Card) for card in self._cards):
            return False
        return all(count <= self.decks for count in Counter(self._cards).values())

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, index: int) -> Card:
        return self._cards[index]

    def __str__(self) -> str:
        return spell(self._cards)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Hand(CardSet):
    __slots__ = ("_hard", "_has_ace", "_value", "is_split")

    def __init__(self, cards: Iterable[Card] = (), decks: int = 1, *, is_split: bool = False):
        self._cards = []
        self.decks = decks
        self.is_split = is_split
        self._hard = self._value = 0
        self._has_ace = False
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        try:
            points = card.rank_value
        except AttributeError:
            raise _not_a_card(card) from None
        self._cards.append(card)
        self._hard = hard = self._hard + points
        if points == 1:
            self._has_ace = True
        self._value = hard + 10 if self._has_ace and hard <= 11 else hard

    @property
    def value(self) -> int:
        """The hand's total. One ace counts as 11 when that does not bust the hand."""
        return self._value

    @property
    def is_soft(self) -> bool:
        return self._value != self._hard

    @property
    def is_busted(self) -> bool:
        return self._value > 21

    @property
    def has_blackjack(self) -> bool:
        """Whether this is a natural: 21 on the first two cards of a hand that was not split."""
        return self._value == 21 and len(self._cards) == 2 and not self.is_split

    @property
    def is_pair(self) -> bool:
        cards = self._cards
        return len(cards) == 2 and cards[0].rank_value == cards[1].rank_value

    def value_equals(self, value: int) -> bool:
        return self._value == value

    def beats(self, other: "Hand") -> bool:
        return self._strength() > other._strength()

    def pushes(self, other: "Hand") -> bool:
        """Whether the hands tie. A bust never ties, not even with another bust."""
        return self._value <= 21 and self._strength() == other._strength()

    # Python answers `<` and `<=` by turning these two round.
    def __gt__(self, other: "Hand") -> bool:
        return self.beats(other) if isinstance(other, Hand) else NotImplemented

    def __ge__(self, other: "Hand") -> bool:
        return not other.beats(self) if isinstance(other, Hand) else NotImplemented

    def _strength(self) -> int:
        if self._value < 21:
            return self._value
        return -1 if self._value > 21 else 22 if self.has_blackjack else 21


class Stock(CardSet):
    """The cards still to be dealt, top card first. Without `cards`, it is new decks in order."""

    __slots__ = ()

    def __init__(self, cards: Iterable[Card] | None = None, decks: int = 1) -> None:
        if decks < 1:
            raise ValueError(f"a stock needs at least one deck, not {decks}")
        kinds = NEW_DECK * decks if cards is None else map(_kind, cards)
        super().__init__([Card(*kind) for kind in kinds], decks)

    @property
    def is_complete(self) -> bool:
        return len(self) == len(NEW_DECK) * self.decks and self.is_valid

    def shuffle(self, rng: RandomBits, riffles: int = 7) -> None:
        for _ in range(riffles):
            self._cards = riffle(self._cards, rng)

    def draw(self) -> Card:
        if not self._cards:
            raise OutOfCards
        return self._cards.pop(0)


def _kind(card: Card) -> tuple[Rank, Suit]:
    try:
        return card.rank, card.suit
    except AttributeError:
        raise _not_a_card(card) from None


def _not_a_card(thing: object) -> TypeError:
    return TypeError(f'{thing!r} is not a Card. To read a card from text, use Card.parse("AH").')
