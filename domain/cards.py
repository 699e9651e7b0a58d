"""A playing card, and how it is written."""

import re
from collections.abc import Iterable
from enum import Enum
from string import ascii_letters

from domain.errors import UnknownCard


class Rank(Enum):
    # Members are keyed by their text. If they were keyed by their points, `Enum` would make the
    # court cards aliases of the ten.
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    def __init__(self, display: str) -> None:
        self.display = display
        self.points = int(display) if display.isdigit() else 1 if display == "A" else 10

    @property
    def value(self) -> int:  # type: ignore[override]
        """The rank's points. An ace is worth 1, and a court card is worth 10."""
        return self.points


class Suit(Enum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


class Face(Enum):
    UP = "up"
    DOWN = "down"


class Card:
    """A card's rank and suit never change. Two cards can be equal whichever face is up."""

    __slots__ = ("_rank", "_suit", "face")

    def __init__(self, rank: Rank, suit: Suit, face: Face = Face.UP) -> None:
        if type(rank) is not Rank or type(suit) is not Suit or type(face) is not Face:
            raise TypeError(
                "A card takes a Rank, a Suit and, if you like, a Face, as in "
                f"Card(Rank.ACE, Suit.HEARTS). It was given {rank}, {suit} and {face}. "
                'To read a card from text, use Card.parse("AH").'
            )
        self._rank = rank
        self._suit = suit
        self.face = face

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `A♠`, `AS`, `10h` or `TH`."""
        # Phones put an invisible variation selector after a suit symbol.
        plain = text.strip().upper().replace("\ufe0f", "").replace("\ufe0e", "")
        rank, suit = _RANKS.get(plain[:-1]), _SUITS.get(plain[-1:])
        if rank is None or suit is None:
            raise UnknownCard(text)
        return cls(rank, suit)

    @property
    def rank(self) -> Rank:
        return self._rank

    @property
    def suit(self) -> Suit:
        return self._suit

    @property
    def rank_value(self) -> int:
        return self._rank.points

    def flip(self) -> None:
        self.face = Face.DOWN if self.face is Face.UP else Face.UP

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._rank is other._rank and self._suit is other._suit

    def __hash__(self) -> int:
        return hash((self._rank, self._suit))

    def __str__(self) -> str:
        return self._rank.display + self._suit._value_

    def __repr__(self) -> str:
        return f"<Card {self}>"


NEW_DECK = tuple((rank, suit) for suit in Suit for rank in Rank)

_RANKS = {rank.display: rank for rank in Rank} | {"T": Rank.TEN}
_SUITS = {key: suit for suit in Suit for key in (suit.value, suit.name[0])}
_BY_LETTER = dict(zip(ascii_letters, NEW_DECK, strict=True))
_LETTERS = {str(Card(*kind)): letter for letter, kind in _BY_LETTER.items()}


def parse_cards(text: str) -> list[Card]:
    return [Card.parse(word) for word in card_words(text)]


def card_words(text: str) -> list[str]:
    """Split a list of cards at its spaces and commas."""
    return re.findall(r"[^\s,]+", text)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def pack(cards: Iterable[Card]) -> str:
    """Write each card as one letter, from a to Z in the order of a new deck.

    Stored snapshots use these letters, so they must never change.
    """
    return "".join([_LETTERS[str(card)] for card in cards])


def unpack(letters: str) -> list[Card]:
    return [Card(*_BY_LETTER[letter]) for letter in letters]
