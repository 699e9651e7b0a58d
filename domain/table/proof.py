"""Checking a retired shoe against the rounds that were dealt from it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from domain.card_sets import Hand
from domain.cards import Card, card_words, parse_cards, spell
from domain.game import MAX_SEATS
from domain.rules import ALLOWED
from domain.table.round import DEALER, Round
from domain.table.shoe import Shoe, seal

_HASH = re.compile(r"[0-9a-fA-F]{64}")
_MOST_CARDS = 1000  # Seven seats of four hands could not take this many in one round.


@dataclass(frozen=True)
class DealtRound:
    cards: str  # They are in the order in which they left the shoe.
    hands: tuple[str, ...]  # These are the final hands: the dealer's, and then each seat's.
    # It has a digit for each card: the dealer's 0, or a seat's number. Version 1.0 kept none.
    dealt_to: str | None = None

    @classmethod
    def of(cls, round: Round, cards: str) -> "DealtRound":
        game = round.dealt
        hands = [game.dealer.hand, *(wager.hand for seat in game.seats for wager in seat.wagers)]
        return cls(cards, tuple(map(str, hands)), round.dealt_to)


@dataclass(frozen=True)
class Proof:
    hash: str
    seed: str  # It is written in hexadecimal.
    bet_id: str  # It is text, since most readers of JSON round a number of this size.
    decks: int
    sealed_ahead: bool
    rounds: tuple[DealtRound, ...]


class Gaps(NamedTuple):
    """What a proof that passed leaves open."""

    rounds: int  # These do not say who got each card.
    cards: int  # These cards of such rounds are in no hand.


class FalseProof(Exception):
    pass


class NoRounds(FalseProof):
    pass


@dataclass(eq=False)
class WrongSeed(FalseProof):
    actual_hash: str


@dataclass(eq=False)
class WrongCards(FalseProof):
    round: int
    recorded: str
    expected: str


@dataclass(eq=False)
class WrongDeal(FalseProof):
    """The cards are the shoe's, but the rules would not have dealt them to these hands."""

    round: int


def check(proof: Proof) -> Gaps:
    """Rebuild the shoe, and raise a `FalseProof` at the first thing that does not follow from it.

    A field that no proof could hold raises `ValueError`.
    """
    _check_fields(proof)
    seed = bytes.fromhex(proof.seed)
    if seal(seed) != proof.hash.lower():
        raise WrongSeed(seal(seed))
    if not proof.rounds:
        raise NoRounds
    shoe, in_no_hand = Shoe.shuffled(int(proof.bet_id), proof.decks, seed), 0
    for number, dealt in enumerate(proof.rounds, 1):
        shoe.start_round()
        recorded = parse_cards(dealt.cards)
        expected = [shoe.draw() for _ in recorded]
        if recorded != expected:
            raise WrongCards(number, spell(recorded), spell(expected))
        held = parse_cards(" ".join(dealt.hands))
        if not Counter(held) <= Counter(expected):
            raise WrongCards(number, spell(held), spell(expected))
        if not recorded or not (dealt.dealt_to is None or _is_dealt_by_the_rules(dealt)):
            raise WrongDeal(number)
        in_no_hand += len(expected) - len(held)
    return Gaps(sum(dealt.dealt_to is None for dealt in proof.rounds), in_no_hand)


def _is_dealt_by_the_rules(dealt: DealtRound) -> bool:
    """Each seat and the dealer get two cards in turn. Then the seats draw, and last the dealer."""
    cards, dealt_to = parse_cards(dealt.cards), dealt.dealt_to or ""
    seats = "".join(map(str, range(1, MAX_SEATS + 1)))[: max(dealt_to.find(DEALER), 1)]
    in_turn = re.fullmatch(f"({seats}{DEALER}){{2}}[{seats}]*{DEALER}*", dealt_to)
    if not in_turn or len(dealt_to) != len(cards):
        return False
    given = {
        taker: [card for card, to in zip(cards, dealt_to, strict=True) if to == taker]
        for taker in DEALER + seats
    }
    hands, dealer = map(parse_cards, dealt.hands), given[DEALER]
    return (
        next(hands, None) == dealer
        and all(hand.value < 17 + hand.is_soft for hand in _before_each_draw(dealer))
        and all(_seat_holds(given[seat], hands) for seat in seats)
        and next(hands, None) is None
    )


def _seat_holds(cards: list[Card], hands: Iterator[list[Card]]) -> bool:
    """Take the next seat's hands from `hands`, and return whether these cards could make them."""
    own: list[list[Card]] = []
    while sum(map(len, own)) < len(cards) and (hand := next(hands, None)):
        own.append(hand)
    is_split = (
        len(own) in ALLOWED["max_hands"]
        and len({card.rank_value for card in (*cards[:2], *(hand[0] for hand in own))}) == 1
        and Counter(card for hand in own for card in hand) == Counter(cards)
    )
    could_draw = all(each.value < 21 for hand in own for each in _before_each_draw(hand))
    return could_draw and (own == [cards] or (is_split and len(own) > 1))


def _before_each_draw(cards: list[Card]) -> Iterator[Hand]:
    return (Hand(cards[:count]) for count in range(2, len(cards)))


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
