"""A table's shoe. Its whole order follows from a secret seed and the bet that opened it."""

from dataclasses import dataclass
from hashlib import sha256, shake_256
from math import ceil

from domain.card_sets import Stock
from domain.cards import NEW_DECK, Card, pack, unpack
from domain.errors import OutOfCards
from domain.shuffle import riffle

# Seven riffles do not mix six decks. These leave eight within 0.0001 of uniform.
RIFFLES = 24
SEED_BYTES = 32


def seal(seed: bytes) -> str:
    """Return the hash that is shown in place of a seed until its shoe retires."""
    return sha256(seed).hexdigest()


@dataclass(slots=True, repr=False)  # A repr would put the seed and the order in a log.
class Shoe:
    id: int  # A shoe takes the id of the bet that opened it.
    decks: int
    seed: bytes  # It is empty if the shoe was stacked.
    sealed_ahead: bool  # The seal could be had before the opening bet was made.
    order: str = ""  # It holds all the cards, packed: those dealt, and then those to come.
    position: int = 0
    round_start: int = 0
    riffles: int = 0  # It says how much of the keyed stream has been used.
    is_abandoned: bool = False  # Its seed may be known, so it deals no new round.

    @classmethod
    def shuffled(cls, id: int, decks: int, seed: bytes, *, sealed_ahead: bool = False) -> "Shoe":
        shoe = cls(id, decks, seed, sealed_ahead)
        shoe._shuffle_in(pack(Stock()) * decks)
        return shoe

    @classmethod
    def stacked(cls, stock: Stock) -> "Shoe":
        return cls(0, stock.decks, b"", sealed_ahead=False, order=pack(stock))

    @property
    def cards_left(self) -> int:
        return len(self.order) - self.position

    @property
    def ran_dry(self) -> bool:
        return self.riffles > RIFFLES

    @property
    def dealt_this_round(self) -> list[Card]:
        return unpack(self.order[self.round_start : self.position])

    def is_spent(self, decks: int, penetration: int) -> bool:
        """Return whether the next round under these rules needs a new shoe."""
        if not self.seed:
            return False
        if self.is_abandoned:
            return True
        return decks != self.decks or self.cards_to_the_cut(penetration) <= 0

    def cards_to_the_cut(self, penetration: int) -> int:
        return ceil(penetration * len(NEW_DECK) * self.decks / 100) - self.position

    def start_round(self) -> None:
        self.round_start = self.position

    def draw(self) -> Card:
        if not self.cards_left:
            if not self.seed:
                raise OutOfCards
            discards = "" if self.ran_dry else self.order[: self.round_start]
            # If all the cards are on the table, only a new deck lets play go on.
            self._shuffle_in(discards or pack(Stock()))
        self.position += 1
        return unpack(self.order[self.position - 1])[0]

    def getrandbits(self, count: int) -> int:
        """Return one riffle's block of the keyed stream that docs/fairness.md specifies."""
        key = self.seed + self.id.to_bytes(8) + self.riffles.to_bytes(8)
        self.riffles += 1
        return int.from_bytes(shake_256(key).digest((count + 7) // 8)) >> (-count % 8)

    def _shuffle_in(self, packed: str) -> None:
        cards = list(packed)
        for _ in range(RIFFLES):
            cards = riffle(cards, self)
        self.order += "".join(cards)
