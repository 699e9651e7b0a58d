"""The Gilbert-Shannon-Reeds model of a riffle shuffle."""

from typing import Protocol, TypeVar

T = TypeVar("T")


class RandomBits(Protocol):
    """`random.Random` is one."""

    def getrandbits(self, count: int, /) -> int: ...


def riffle(cards: list[T], rng: RandomBits) -> list[T]:
    """Cut at Binomial(n, ½), then drop from each packet with probability a/(a+b).

    One fair bit a card does both at once: the number of zeros is the binomial cut, and given
    that number, each interleaving is equally likely, just as under the a/(a+b) rule.
    """
    if not cards:
        return []
    bits = format(rng.getrandbits(len(cards)), f"0{len(cards)}b")
    cut = bits.count("0")
    packets = {"0": iter(cards[:cut]), "1": iter(cards[cut:])}
    return [next(packets[bit]) for bit in bits]
