"""A round in words alone, as the alt text of its picture."""

from bot.ui import results
from bot.ui.i18n import N_, _
from bot.ui.labels import bet_label, outcome_label
from bot.ui.numbers import format_amount
from bot.ui.text import isolate, signed
from domain.views import HIDDEN, CardsView, GameView, SeatView

LONGEST_ALT = 1024

_SUITS = {
    "♠": N_("{rank} of spades"),
    "♥": N_("{rank} of hearts"),
    "♦": N_("{rank} of diamonds"),
    "♣": N_("{rank} of clubs"),
}
_RANKS = {"A": N_("ace"), "J": N_("jack"), "Q": N_("queen"), "K": N_("king")}


def table_alt(game: GameView) -> str | None:
    """Describe all that the picture shows. Return None if that is too long for an alt text."""
    for in_full in (True, False):
        dealer = _("Dealer: {cards}.").format(cards=_cards(game.dealer, in_full))
        alt = " ".join([dealer, *(_seat(seat, in_full) for seat in game.seats)])
        if len(alt) <= LONGEST_ALT:
            return alt
    return None


def _seat(seat: SeatView, in_full: bool) -> str:
    hands = []
    for hand in seat.hands:
        words = [_cards(hand, in_full), bet_label(hand.stake)]
        if hand.outcome:
            words.append(outcome_label(hand.outcome))
        if hand.is_active:
            words.append(_("to act"))
        hands.append(", ".join(words))
    if seat.insurance:
        hands.append(_("insurance {amount}").format(amount=format_amount(seat.insurance)))
    if seat.side:
        hands.append(" ".join(results.side_result(seat)).strip().rstrip("."))
    if seat.net is not None:
        hands.append(_("net {amount}").format(amount=signed(seat.net)))
    return f"{isolate(seat.name)}: {'; '.join(hands)}."


def _cards(hand: CardsView, in_full: bool) -> str:
    cards = ", ".join(map(_card, hand.cards)) if in_full else " ".join(hand.cards)
    return f"{cards} ({results.total(hand)})"


def _card(card: str) -> str:
    if card == HIDDEN:
        return _("one face down")
    rank, suit = card[:-1], card[-1]
    return _(_SUITS[suit]).format(rank=_(_RANKS[rank]) if rank in _RANKS else rank)
