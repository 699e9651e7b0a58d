"""The dealer's and the players' hands, as a table's message writes them."""

from bot.ui import results
from bot.ui.art.names import drawable_name
from bot.ui.i18n import _, pgettext
from bot.ui.labels import bet_labels, net_in_rounds, outcome_label, seat_label, side_hand_label
from bot.ui.screen import LINE, Part, Picture
from bot.ui.text import Cards, bold, money, name, signed, small, text_cards
from domain.seats import Outcome
from domain.table.round import SeatState
from domain.table.view import RoundView
from domain.views import HIDDEN, CardsView, GameView, HandView, SeatView

# A longer hand would wrap on a phone, unless it is written a size smaller.
_LONGEST_LARGE_HAND = 4
_SHORTEST_STREAK = 2
_SIDE_MARK, _BIG_SIDE_MARK = "🎯", "🎰"


def hand_parts(view: RoundView, cards: Cards, picture: Picture | None) -> list[Part]:
    """`cards` writes a hand. With a `picture`, the text keeps only what that does not show."""
    game = view.game
    assert game
    if picture and view.lone_seat:
        return [picture]
    if picture:
        return [picture, seat_lines(view)]
    parts: list[Part] = [LINE, _dealer(game, cards)]
    for seat in game.seats:  # A line above each name keeps it with the cards below it.
        parts += [LINE, _seat(view, seat, cards)]
    return parts


def seat_lines(view: RoundView) -> str:
    """The seats with no cards. A picture has a number in place of a name that it cannot draw."""
    assert view.game
    lines = []
    for number, seat in enumerate(view.game.seats, 1):
        label = "" if drawable_name(seat.name, "") else f"{seat_label(number)} · "
        lines += [label + _seat_line(view, seat), *_side_win(view, seat), *_figures(view, seat)]
    return "\n".join(lines)


def own_side_bet(seat: SeatView) -> str:
    """Tell a player who is alone what became of their side bet."""
    hand, outcome = results.side_result(seat)
    if results.is_big_side_win(seat):
        return f"# {_BIG_SIDE_MARK} {hand}\n{bold(outcome)}"
    return f"{_SIDE_MARK} {bold(hand)} {outcome}" if hand else outcome


def so_far(state: SeatState) -> list[str]:
    """Return what the player has won or lost since they sat down, if that is known."""
    return [net_in_rounds(signed(state.sitting.net), state.sitting.hands)] if state.sitting else []


def streak(state: SeatState) -> int:
    """Return the player's wins in a row, or 0 if they are too few to mention."""
    wins = state.sitting.streak if state.sitting else 0
    return wins if wins >= _SHORTEST_STREAK else 0


def _side_win(view: RoundView, seat: SeatView) -> list[str]:
    if view.lone_seat or not seat.side_hand:
        return []
    hand, win = side_hand_label(seat.side_hand), signed(seat.side_win)
    if results.is_big_side_win(seat):
        return [f"# {_BIG_SIDE_MARK} {win}", hand]
    return [f"{_SIDE_MARK} {bold(f'{hand} {win}')}"]


def _figures(view: RoundView, seat: SeatView) -> list[str]:
    """In company, a result gives each seat's chips and sitting, and crowns who is furthest up."""
    state = view.seat_states[seat.player_id]
    if view.lone_seat or seat.net is None or state.balance is None:
        return []
    words = [money(state.balance, view.settings.currency), *so_far(state)]
    words += [f"🔥{wins}"] if (wins := streak(state)) else []
    best = max(each.sitting.net if each.sitting else 0 for each in view.seat_states.values())
    crown = "👑 " if state.sitting and state.sitting.net == best > 0 else ""
    return [small(crown + " · ".join(words))]


def _dealer(game: GameView, cards: Cards) -> str:
    dealer = game.dealer
    total = "" if HIDDEN in dealer.cards else f" {_total(dealer)}"
    return f"{bold(_('Dealer'))}\n{_size(game, dealer, cards)}{cards(dealer.cards)}{total}"


def _total(hand: CardsView) -> str:
    return _("{total} bust").format(total=hand.total) if hand.total > 21 else results.total(hand)


def _size(game: GameView, hand: CardsView, cards: Cards) -> str:
    """The heading mark that makes the cards as large as will still fit on a phone."""
    hands = sum(len(seat.hands) for seat in game.seats)
    is_text, is_long = cards is text_cards, len(hand.cards) > _LONGEST_LARGE_HAND
    if hands > 4 or (is_text and is_long):
        return ""
    if hands > 2 or is_long or (is_text and (hands > 1 or len(hand.cards) > 3)):
        return "### "
    return "## " if hands == 2 or is_text else "# "


def _seat(view: RoundView, seat: SeatView, cards: Cards) -> str:
    assert view.game
    hands = [f"{_size(view.game, hand, cards)}{_hand(seat, hand, cards)}" for hand in seat.hands]
    return "\n".join(
        [_seat_line(view, seat), *hands, *_side_win(view, seat), *_figures(view, seat)]
    )


def _seat_line(view: RoundView, seat: SeatView) -> str:
    assert view.game
    state, in_company = view.seat_states[seat.player_id], not view.lone_seat
    words = [name(seat.name), *bet_labels(seat.bet, seat.side)]
    if len(seat.hands) == 1 and seat.hands[0].is_doubled:
        words.append(_("doubled"))
    if len(seat.hands) == 1 and seat.hands[0].outcome is Outcome.SURRENDER:
        words.append(outcome_label(Outcome.SURRENDER))
    if seat.insurance:
        kind = _("even money") if results.is_even_money(seat, view.game.rules) else _("insured")
        words.append(kind)
    if state.timed_out:
        words.append(_("timed out"))
    if seat.net is None or state.balance is None:
        return ("⏳ " if seat.moves and in_company else "") + " · ".join(words)
    words.append(bold(signed(seat.net)))
    mark = results.celebration(seat, state.balance) if in_company else ""
    return " · ".join(words) + (f" {mark}" if mark else "")


def _hand(seat: SeatView, hand: HandView, cards: Cards) -> str:
    """Only a split needs words beside each hand. Otherwise the seat's own line has them."""
    if len(hand.cards) == 1:
        return cards(hand.cards)  # A split hand gets its second card when its turn comes.
    words = [_total(hand)]
    if len(seat.hands) > 1:
        words += [_("doubled")] if hand.is_doubled else []
        words += [outcome_label(hand.outcome)] if hand.outcome and hand.total <= 21 else []
        words[-1] += " ◄ " + pgettext("the hand in play", "now") if hand.is_active else ""
    return f"{cards(hand.cards)} {' · '.join(words)}"
