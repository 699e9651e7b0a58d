"""Checking a retired shoe against the rounds that were dealt from it."""

from collections import Counter
from dataclasses import dataclass

from domain.cards import parse_cards, spell
from domain.rules import ALLOWED
from domain.table.shoe import Shoe, seal


@dataclass(frozen=True)
class DealtRound:
    cards: str  # in the order in which they left the shoe
    hands: tuple[str, ...]  # as they ended: the dealer's, then the players'


@dataclass(frozen=True)
class Proof:
    hash: str
    seed: str  # hexadecimal
    bet_id: str  # text, since most readers of JSON round a number of this size
    decks: int
    sealed_ahead: bool
    rounds: tuple[DealtRound, ...]


@dataclass(eq=False)
class WrongSeed(Exception):
    actual_hash: str


@dataclass(eq=False)
class WrongCards(Exception):
    round: int
    recorded: str
    expected: str


def check(proof: Proof) -> None:
    """Rebuild the shoe, and raise at the first thing that does not follow from its seed.

    A field that no proof could hold raises `ValueError`.
    """
    if proof.decks not in ALLOWED["decks"] or not 0 <= int(proof.bet_id) < 2**64:
        raise ValueError("no shoe has this number of decks or this bet id")
    seed = bytes.fromhex(proof.seed)
    if seal(seed) != proof.hash.lower():
        raise WrongSeed(seal(seed))
    shoe = Shoe.shuffled(int(proof.bet_id), proof.decks, seed)
    for number, dealt in enumerate(proof.rounds, 1):
        shoe.start_round()
        recorded = parse_cards(dealt.cards)
        expected = [shoe.draw() for _ in recorded]
        if recorded != expected:
            raise WrongCards(number, spell(recorded), spell(expected))
        # Players who deleted their data took their hands along, so some may be missing.
        held = parse_cards(" ".join(dealt.hands))
        if not Counter(held) <= Counter(expected):
            raise WrongCards(number, spell(held), spell(expected))
