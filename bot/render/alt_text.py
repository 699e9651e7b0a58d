"""A round in words alone: a picture's alt text, and a line in the log."""

from bot.render import results
from bot.render.text import signed
from domain.chips import format_chips
from domain.views import HIDDEN, CardsView, GameView, SeatView

LONGEST_ALT = 1024

_SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def table_alt(game: GameView) -> str | None:
    """All that the picture shows, or None if that cannot be said in an alt text."""
    for in_full in (True, False):
        dealer = f"Dealer: {_cards(game.dealer, in_full)}."
        alt = " ".join([dealer, *(_seat(seat, in_full) for seat in game.seats)])
        if len(alt) <= LONGEST_ALT:
            return alt
    return None


def _seat(seat: SeatView, in_full: bool) -> str:
    hands = []
    for hand in seat.hands:
        words = [_cards(hand, in_full), f"bet {format_chips(hand.stake)}"]
        if hand.outcome:
            words.append(results.OUTCOMES[hand.outcome])
        if hand.is_active:
            words.append("to act")
        hands.append(", ".join(words))
    if seat.insurance:
        hands.append(f"insurance {format_chips(seat.insurance)}")
    if seat.net is not None:
        hands.append(f"net {signed(seat.net)}")
    return f"{seat.name}: {'; '.join(hands)}."


def _cards(hand: CardsView, in_full: bool) -> str:
    cards = ", ".join(map(_card, hand.cards)) if in_full else " ".join(hand.cards)
    return f"{cards} ({results.total(hand)})"


def _card(card: str) -> str:
    if card == HIDDEN:
        return "one face down"
    return f"{_RANKS.get(card[:-1], card[:-1])} of {_SUITS[card[-1]]}"
