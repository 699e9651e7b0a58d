"""The Gilbert-Shannon-Reeds model of a riffle shuffle."""

from typing import Protocol, TypeVar

T = TypeVar("T")


class RandomBits(Protocol):
    """A source of random bits, such as `random.Random`."""

    def getrandbits(self, count: int, /) -> int: ...


def riffle(cards: list[T], rng: RandomBits) -> list[T]:
    """Cut the cards into two packets and interleave them, as a person would.

    In the model, the size of the cut is binomial, and each card drops from a packet with a chance
    in proportion to that packet's size. Drawing one fair bit for each card does both at once. The
    number of zeros is the binomial cut, and given that number, each interleaving is equally likely.
    """
    if not cards:
        return []
    bits = format(rng.getrandbits(len(cards)), f"0{len(cards)}b")
    cut = bits.count("0")
    packets = {"0": iter(cards[:cut]), "1": iter(cards[cut:])}
    return [next(packets[bit]) for bit in bits]
