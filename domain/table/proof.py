"""Checking a retired shoe against the rounds that were dealt from it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import NamedTuple, TypeAlias

from domain.card_sets import Hand
from domain.cards import Card, card_words, parse_cards, spell
from domain.game import MAX_SEATS
from domain.rules import ALLOWED
from domain.table.round import DEALER, Round
from domain.table.shoe import Shoe, seal

Cards: TypeAlias = list[Card]

_HASH = re.compile(r"[0-9a-fA-F]{64}")
_MOST_CARDS = 1000  # Seven seats of four hands could not take this many in one round.
_LONGEST_CARDS = 200  # A message shows this many characters of a round's cards.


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
    """Its text names the first thing that does not follow from the seed."""


def check(proof: Proof) -> Gaps:
    """Rebuild the shoe, and raise a `FalseProof` unless each round follows from it.

    A field that no proof could hold raises `ValueError`.
    """
    _check_fields(proof)
    seed = bytes.fromhex(proof.seed)
    if seal(seed) != proof.hash.lower():
        raise FalseProof(f"the seed of shoe {proof.hash} has another hash, {seal(seed)}.")
    if not proof.rounds:
        raise FalseProof(f"shoe {proof.hash} has no rounds, so its proof shows nothing.")
    shoe, old_rounds, in_no_hand = Shoe.shuffled(int(proof.bet_id), proof.decks, seed), 0, 0
    for number, dealt in enumerate(proof.rounds, 1):
        where = f"round {number} of shoe {proof.hash}"
        shoe.start_round()
        recorded = parse_cards(dealt.cards)
        expected = [shoe.draw() for _ in recorded]
        if recorded != expected:
            raise _wrong_cards(where, recorded, expected)
        held = parse_cards(" ".join(dealt.hands))
        if not Counter(held) <= Counter(expected):
            raise _wrong_cards(where, held, expected)
        # Version 1.0 dealt none after a later version, so a round cannot hide as one of its own.
        is_old = dealt.dealt_to is None and old_rounds == number - 1
        if not recorded or not (is_old or _is_dealt_by_the_rules(dealt)):
            raise FalseProof(f"in {where}, a card was skipped, or was not dealt as the rules say.")
        old_rounds += is_old
        in_no_hand += len(expected) - len(held)
    return Gaps(old_rounds, in_no_hand)


def _wrong_cards(where: str, recorded: Cards, expected: Cards) -> FalseProof:
    has, gives = (shorten(spell(cards), _LONGEST_CARDS) for cards in (recorded, expected))
    return FalseProof(f"{where} has {has}, but the seed gives {gives}.")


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
    if next(hands, None) != dealer:
        return False
    seated = {seat: _take_hands(hands, len(given[seat])) for seat in seats}
    if Hand(dealer[:2]).has_blackjack and len(cards) > 2 * len(given):
        return False
    return (
        next(hands, None) is None
        and all(_seat_holds(given[seat], seated[seat]) for seat in seats)
        and _dealer_played_by_the_rules(dealer, seated.values())
    )


def _take_hands(hands: Iterator[Cards], count: int) -> list[Cards]:
    """Take the next seat's hands, which hold `count` cards."""
    own: list[Cards] = []
    while sum(map(len, own)) < count and (hand := next(hands, None)):
        own.append(hand)
    return own


def _seat_holds(cards: Cards, hands: list[Cards]) -> bool:
    return (
        (len(hands) == 1 or len(hands) in ALLOWED["max_hands"])
        and all(each.value < 21 for hand in hands for each in _before_each_draw(hand))
        and _play_out(cards[:1], cards[1:], hands)
    )


def _play_out(waiting: Cards, draws: Cards, hands: list[Cards]) -> bool:
    """Return whether one-card hands that take `draws` in turn, and may split, end as `hands`."""
    if not (waiting and hands):
        return not (waiting or draws or hands)
    (first, *later), (hand, *others) = waiting, hands
    count = max(len(hand) - 1, 1)
    if hand == [first, *draws[:count]] and _play_out(later, draws[count:], others):
        return True
    may_split = len(waiting) < len(hands) and draws and draws[0].rank_value == first.rank_value
    return bool(may_split) and _play_out([first, draws[0], *later], draws[1:], hands)


def _dealer_played_by_the_rules(dealer: Cards, seats: Iterable[list[Cards]]) -> bool:
    """A dealer may draw nothing, since a proof shows neither a surrender nor a cancelled round."""
    hands = [Hand(hand, is_split=len(own) > 1) for own in seats for hand in own]
    return len(dealer) == 2 or (
        any(not (hand.is_busted or hand.has_blackjack) for hand in hands)
        and all(hand.value < 17 + hand.is_soft for hand in _before_each_draw(dealer))
        and Hand(dealer).value >= 17
    )


def _before_each_draw(cards: Cards) -> Iterator[Hand]:
    return (Hand(cards[:count]) for count in range(2, len(cards)))


def _check_fields(proof: Proof) -> None:
    if proof.decks not in ALLOWED["decks"] or not 0 <= int(str(proof.bet_id)) < 2**64:
        raise ValueError("no shoe has this number of decks or this bet id")
    if not isinstance(proof.sealed_ahead, bool):
        raise ValueError("it does not say whether the shoe was sealed ahead")
    if not _HASH.fullmatch(proof.hash):
        raise ValueError("the hash is not that of a seed")
    for dealt in proof.rounds:
        if max(len(card_words(dealt.cards)), len(card_words(" ".join(dealt.hands)))) > _MOST_CARDS:
            raise ValueError("no round has this many cards")
