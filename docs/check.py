"""Check the proof of a blackjack shoe, as `/fair` gives it: python check.py FILE

This file needs only Python 3, and shares no code with the bot. The page docs/fairness.md describes
the proof and the shuffle. The exit status is 0 only if each card is accounted for.
"""

import hashlib
import itertools
import json
import re
import sys
from collections import Counter
from pathlib import Path

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in "♠♥♦♣" for rank in RANKS]
RIFFLES_IN_A_SHUFFLE = 24
DEALER, SEATS = "0", "1234567"
MOST_HANDS = 4


class Shoe:
    """The cards in the order that the seed and the opening bet have fixed."""

    def __init__(self, seed, bet_id, decks):
        self.key = seed + bet_id.to_bytes(8, "big")
        self.riffles = itertools.count()
        self.cards = self.shuffled(DECK * decks)
        self.discards = []

    def shuffled(self, cards):
        for _ in range(RIFFLES_IN_A_SHUFFLE):
            cards = self.riffled(cards)
        return cards

    def riffled(self, cards):
        """Cut the cards in two, and let each bit of the stream choose the next card's packet."""
        stream = hashlib.shake_256(self.key + next(self.riffles).to_bytes(8, "big"))
        bits = "".join(f"{byte:08b}" for byte in stream.digest(len(cards)))[: len(cards)]
        cut = bits.count("0")
        packets = {"0": iter(cards[:cut]), "1": iter(cards[cut:])}
        return [next(packets[bit]) for bit in bits]

    def deal_round(self, count):
        """An empty shoe is refilled with the cards of earlier rounds, or else with a new deck."""
        dealt = []
        for _ in range(count):
            if not self.cards:
                self.cards, self.discards = self.shuffled(self.discards or DECK), []
            dealt.append(self.cards.pop(0))
        self.discards += dealt
        return dealt


def points(card):
    """An ace counts as 1 here."""
    return min(RANKS.index(card[:-1]) + 1, 10)


def hard_total(hand):
    return sum(points(card) for card in hand)


def total(hand):
    """One ace counts as 11, unless that would bust the hand."""
    hard, has_ace = hard_total(hand), any(points(card) == 1 for card in hand)
    return hard + 10 if has_ace and hard <= 11 else hard


def before_each_draw(hand):
    return [hand[:count] for count in range(2, len(hand))]


def follows_the_rules(cards, dealt_to, hands):
    """Return whether the rules would have dealt a round's cards to these hands."""
    seats = SEATS[: max(dealt_to.find(DEALER), 1)]
    # Each seat and the dealer get two cards in turn. Then the seats draw, and last the dealer.
    in_turn = re.fullmatch(f"({seats}{DEALER}){{2}}[{seats}]*{DEALER}*", dealt_to)
    if not in_turn or len(dealt_to) != len(cards):
        return False
    given = {taker: [] for taker in DEALER + seats}
    for place, taker in enumerate(dealt_to):
        given[taker].append(cards[place])

    dealer, unclaimed = given[DEALER], hands[1:]
    if hands[:1] != [dealer]:
        return False
    if total(dealer[:2]) == 21 and len(cards) > 2 * len(given):
        return False  # Nobody draws after a dealer's blackjack.

    has_a_hand_to_beat = False
    for seat in seats:
        own = take_hands(unclaimed, len(given[seat]))
        if not plays_out(given[seat][:1], given[seat][1:], own):
            return False
        has_blackjack = total(given[seat][:2]) == 21
        if not has_blackjack and any(total(hand) <= 21 for hand in own):
            has_a_hand_to_beat = True
    return not unclaimed and dealer_drew_rightly(dealer, has_a_hand_to_beat)


def take_hands(unclaimed, count):
    """Remove and return the next seat's hands, which hold `count` cards between them."""
    own = []
    while unclaimed and sum(map(len, own)) < count:
        own.append(unclaimed.pop(0))
    return own


def plays_out(waiting, draws, hands):
    """Return whether a seat's cards can end as `hands`.

    Each waiting card starts a hand. The first hand takes all its draws before the next takes any.
    A split makes the next draw a waiting card too.
    """
    if not waiting or not hands:
        return not (waiting or draws or hands)
    first, hand = waiting[0], hands[0]
    count = max(len(hand) - 1, 1)
    if hand == [first, *draws[:count]] and plays_out(waiting[1:], draws[count:], hands[1:]):
        return all(total(each) < 21 for each in before_each_draw(hand))
    is_pair = bool(draws) and points(draws[0]) == points(first)
    may_split = is_pair and len(waiting) < len(hands) <= MOST_HANDS
    return may_split and plays_out([first, draws[0], *waiting[1:]], draws[1:], hands)


def dealer_drew_rightly(hand, has_a_hand_to_beat):
    """A dealer draws below 17, and may draw on a soft 17."""
    if len(hand) == 2:
        return True  # A proof shows neither a surrender nor a cancelled round.
    could_draw = all(total(each) <= 17 and hard_total(each) < 17 for each in before_each_draw(hand))
    return has_a_hand_to_beat and could_draw and total(hand) >= 17


def check(proof):
    """Exit at the first thing that does not follow from the seal.

    Return how many rounds do not say who got each card, and how many cards are in no hand.
    """
    seed = bytes.fromhex(proof["seed"])
    if hashlib.sha256(seed).hexdigest() != proof["hash"].lower():
        sys.exit("FAILED: the seed does not match the seal")
    if not proof["rounds"]:
        sys.exit("FAILED: the proof has no rounds")

    shoe = Shoe(seed, int(proof["bet_id"]), proof["decks"])
    old_rounds = in_no_hand = 0
    for number, dealt in enumerate(proof["rounds"], 1):
        cards, dealt_to = dealt["cards"].split(), dealt.get("dealt_to")
        hands = [hand.split() for hand in dealt["hands"]]
        held = [card for hand in hands for card in hand]
        if cards != shoe.deal_round(len(cards)):
            sys.exit(f"FAILED: a card of round {number} does not follow from the seed")
        if not cards or Counter(held) - Counter(cards):
            sys.exit(f"FAILED: the hands of round {number} were not dealt from its cards")
        # Version 1.0 did not record who got each card. Its rounds can only come first.
        if dealt_to is None and old_rounds == number - 1:
            old_rounds += 1
            in_no_hand += len(cards) - len(held)
        elif not follows_the_rules(cards, dealt_to or "", hands):
            sys.exit(f"FAILED: a card of round {number} was skipped, or not dealt by the rules")
    return old_rounds, in_no_hand


def main(path):
    try:
        proof = json.loads(path.read_bytes())
        old_rounds, in_no_hand = check(proof)
    except OSError as error:
        sys.exit(f"FAILED: cannot open {path}: {error.strerror}")
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        sys.exit(f"FAILED: {path} is not a proof. Use the JSON file that /fair attaches.")

    print(f"The cards of {len(proof['rounds'])} rounds follow from the seal {proof['hash']}")
    if proof.get("sealed_ahead") is not True:
        print("It was not sealed ahead of its first bet, so the host could have picked its order.")
    if old_rounds:
        print(f"Rounds that do not say who got each card: {old_rounds}.", end=" ")
        print(f"Cards in no hand: {in_no_hand}.")
        sys.exit("NOT CONFIRMED: this file cannot account for each card")
    print("OK: each card went to a hand in its turn")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the proof that /fair attaches: python check.py FILE")
    main(Path(sys.argv[1]))
