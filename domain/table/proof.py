"""Checking a retired shoe against the rounds that were dealt from it."""

import re
from collections import Counter
from dataclasses import dataclass

from domain.cards import card_words, parse_cards, spell
from domain.rules import ALLOWED
from domain.table.shoe import Shoe, seal

_HASH = re.compile(r"[0-9a-fA-F]{64}")
_MOST_CARDS = 1000  # Seven seats of four hands could not take this many in one round.


@dataclass(frozen=True)
class DealtRound:
    cards: str  # They are in the order in which they left the shoe.
    hands: tuple[str, ...]  # These are the final hands: the dealer's, and then the players'.


@dataclass(frozen=True)
class Proof:
    hash: str
    seed: str  # It is written in hexadecimal.
    bet_id: str  # It is text, since most readers of JSON round a number of this size.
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
    _check_fields(proof)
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


def _check_fields(proof: Proof) -> None:
    if proof.decks not in ALLOWED["decks"] or not 0 <= int(str(proof.bet_id)) < 2**64:
        raise ValueError("no shoe has this number of decks or this bet id")
    if not _HASH.fullmatch(proof.hash):
        raise ValueError("the hash is not that of a seed")
    for dealt in proof.rounds:
        if (
            max(len(card_words(text)) for text in (dealt.cards, " ".join(dealt.hands)))
            > _MOST_CARDS
        ):
            raise ValueError("no round has this many cards")
