"""The dealer's and the players' hands, as a table's message writes them."""

from bot.ui import results
from bot.ui.art.names import drawable_name
from bot.ui.i18n import _, pgettext
from bot.ui.labels import bet_label, outcome_label, seat_label
from bot.ui.numbers import format_amount
from bot.ui.screen import LINE, Part, Picture
from bot.ui.text import (
    Cards,
    bold,
    name,
    signed,
    text_cards,
    when,
)
from domain.table.view import RoundView
from domain.views import CardsView, GameView, HandView, Phase, SeatView

# A longer hand would wrap on a phone, unless it is written a size smaller.
_LONGEST_LARGE_HAND = 4


def hand_parts(view: RoundView, cards: Cards, picture: Picture | None) -> list[Part]:
    """`cards` writes a hand. With a `picture`, the text keeps only what that does not show."""
    game = view.game
    assert game
    if picture:
        # With both a bet and a countdown, a line would wrap on a phone.
        with_bet = view.phase is not Phase.PLAYING
        lines = [
            _seat_number(seat, number) + _seat_line(view, seat, with_bet=with_bet)
            for number, seat in enumerate(game.seats, 1)
        ]
        return [picture, "\n".join(lines)]
    return [_dealer(game, cards), LINE, *(_seat(view, seat, cards) for seat in game.seats)]


def seat_lines(view: RoundView) -> str:
    """One line for each seat, with no cards."""
    assert view.game
    return "\n".join(_seat_line(view, seat) for seat in view.game.seats)


def _seat_number(seat: SeatView, number: int) -> str:
    """The picture has the seat's number in place of a name that it cannot draw."""
    return "" if drawable_name(seat.name, "") else f"{seat_label(number)} · "


def _dealer(game: GameView, cards: Cards) -> str:
    dealer = game.dealer
    if game.phase is not Phase.OVER:
        total = (
            _("shows an ace") if dealer.is_soft else _("shows {total}").format(total=dealer.total)
        )
    elif dealer.is_natural:
        total = _("blackjack")
    elif dealer.total > 21:
        total = _("{total} bust").format(total=dealer.total)
    else:
        total = str(dealer.total)
    title = bold(_("Dealer"))
    return f"{title} · {total}\n{_size(game, dealer, cards)}{cards(dealer.cards)}"


def _size(game: GameView, hand: CardsView, cards: Cards) -> str:
    """The heading mark that makes the cards as large as will still fit on a phone."""
    hands = sum(len(seat.hands) for seat in game.seats)
    is_text, is_long = cards is text_cards, len(hand.cards) > _LONGEST_LARGE_HAND
    if hands > 4 or (is_text and is_long):
        return ""
    if hands > 2 or is_text or is_long:
        return "### "
    return "## " if hands == 2 else "# "


def _seat(view: RoundView, seat: SeatView, cards: Cards) -> str:
    assert view.game
    hands = [f"{_size(view.game, hand, cards)}{_hand(seat, hand, cards)}" for hand in seat.hands]
    return "\n".join([_seat_line(view, seat), *hands])


def _seat_line(view: RoundView, seat: SeatView, *, with_bet: bool = True) -> str:
    assert view.game
    state = view.seat_states[seat.player_id]
    words = [name(seat.name)]
    if with_bet:
        words.append(bet_label(seat.bet))
    if seat.insurance:
        kind = _("even money") if results.is_even_money(seat, view.game.rules) else _("insured")
        words.append(kind)
    if state.timed_out:
        words.append(_("timed out"))
    if seat.net is not None and state.balance is not None:
        words.append(bold(signed(seat.net)))
        if len(view.game.seats) > 1:
            words.append(_("now {balance}").format(balance=format_amount(state.balance)))
    elif not seat.moves:
        words.append(_("ready") if view.phase is Phase.INSURANCE else _("done"))
    elif view.phase is Phase.PLAYING:
        words.append(_("stands {when}").format(when=when(state.deadline)))
    elif results.is_even_money(seat, view.game.rules):
        words.append(_("even money?"))
    if state.top_up_due:
        words.append(_("top-up {when}").format(when=when(state.top_up_due)))
    is_awaited = seat.moves and len(view.game.seats) > 1
    return ("⏳ " if is_awaited else "") + " · ".join(words)


def _hand(seat: SeatView, hand: HandView, cards: Cards) -> str:
    is_split = len(seat.hands) > 1
    if len(hand.cards) == 1:
        return cards(hand.cards)  # A split hand gets its second card when its turn comes.
    words = [results.total(hand)]
    if hand.is_doubled:
        words.append(_("doubled"))
    if hand.outcome and not (hand.is_natural and hand.net):
        words.append(outcome_label(hand.outcome))
    if is_split and hand.is_active:
        words[-1] += " ◄ " + pgettext("the hand in play", "now")
    return f"{cards(hand.cards)} {' · '.join(words)}"
