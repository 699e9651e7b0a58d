"""The message that is the table."""

from bot.render import results
from bot.render.i18n import N_, _, ngettext, pgettext
from bot.render.labels import bet_label, outcome_label
from bot.render.screen import LINE, Part, Picture, Screen, Tone, notice
from bot.render.table_buttons import go_solo_button, table_buttons, take_back_button
from bot.render.text import (
    Cards,
    bold,
    code,
    heading,
    listed,
    money,
    name,
    signed,
    small,
    text_cards,
    when,
)
from bot.service.delivery import TableView
from bot.service.tables import Placed, Seating
from domain.chips import Chips, format_chips
from domain.game import MAX_SEATS
from domain.table.round import Cancelled
from domain.views import GameView, HandView, Phase, SeatView

SEAL_DIGITS = 32

_NAMED_WAITING = 3
_CANCELLED = {
    Cancelled.NO_BETS: N_("No bets are left, so no cards were dealt."),
    Cancelled.UNSEEN: N_("The table could not be shown in time, so all bets went back."),
    Cancelled.CLOSED: N_("A manager called this round off, and all bets went back."),
}


def table_screen(
    view: TableView, cards: Cards = text_cards, picture: Picture | None = None
) -> Screen:
    """`cards` writes a hand. With a `picture`, the text keeps only what that does not show."""
    game = view.game
    parts: list[Part] = [_headline(view)]
    if game and picture:
        # With both a bet and a countdown, a line would wrap on a phone.
        with_bet = view.phase is not Phase.PLAYING
        lines = [_seat_line(view, seat, with_bet=with_bet) for seat in game.seats]
        parts += [picture, "\n".join(lines)]
    elif game:
        parts += [_dealer(game, cards), LINE, *(_seat(view, seat, cards) for seat in game.seats)]
    elif view.waiting:
        bets = view.waiting[:MAX_SEATS]
        parts.append("\n".join(f"{name(bet.name)} · {bet_label(bet.amount)}" for bet in bets))
    if footer := _footer(view):
        parts.append(footer)
    return Screen(parts, table_buttons(view), _tone(view), view.version)


def moved_screen() -> Screen:
    return notice(small(_("This table has moved further down the channel.")), tone=Tone.NEUTRAL)


def seating_screen(placed: Placed, *, may_post: bool) -> Screen:
    """The private answer to a bet that did not post a table of its own."""
    bet = money(placed.amount, placed.round.settings.currency)
    if placed.seating is Seating.RESUMED:
        return notice(_("You already have a hand in this round, so no bet was taken."))
    if placed.seating is Seating.NEXT_ROUND:
        words = _(
            "Cards are out, so your bet of {bet} is for the next round. You can also play it "
            "now, at a table of your own."
        ).format(bet=bet)
        if not may_post:
            words += " " + _(
                "Unless you do, it will go back: I may not post a new round in this channel."
            )
        return notice(words, go_solo_button(), take_back_button(), tone=Tone.WAITING)
    if placed.round.phase is Phase.BETTING:
        words = _("You are in with {bet}. Cards come in a moment.").format(bet=bet)
        return notice(words, take_back_button())
    return notice(_("You are in with {bet}, and the cards are on the table above.").format(bet=bet))


def taken_back_screen(amount: Chips) -> Screen:
    return notice(_("Your bet of {bet} is back in your wallet.").format(bet=format_chips(amount)))


def _tone(view: TableView) -> Tone:
    if view.phase is not Phase.OVER:
        return Tone.PLAYING if view.phase is Phase.PLAYING else Tone.WAITING
    nets = [seat.net or 0 for seat in view.game.seats] if view.game else [0]
    return Tone.WIN if min(nets) > 0 else Tone.LOSS if max(nets) < 0 else Tone.NEUTRAL


def _headline(view: TableView) -> str:
    game = view.game
    if view.cancelled:
        return heading(_("No round"), _(_CANCELLED[view.cancelled]))
    if game is None:
        invitation = _("Cards are dealt {when}. Press Join to play.")
        return heading(_("Place your bets"), invitation.format(when=when(view.deadline)))
    lone = game.seats[0] if len(game.seats) == 1 else None
    if view.phase is Phase.OVER:
        if lone is None:
            return heading(results.dealer_result(game))
        balance = money(view.seat_states[lone.player_id].balance or 0, view.settings.currency)
        return heading(
            results.own_result(game, lone), _("You now have {balance}.").format(balance=balance)
        )
    if view.phase is Phase.INSURANCE:
        offer = (
            results.insurance_offer(lone, game.rules)
            if lone
            else _("Insurance costs half your bet, and pays 2:1 if the dealer has blackjack.")
        )
        ending = _("The offer ends {when}.").format(when=when(view.deadline))
        return heading(_("Dealer shows an ace"), f"{offer} {ending}")
    if lone:
        return heading(_("Your move"))
    to_act = sum(bool(seat.moves) for seat in game.seats)
    return heading(
        ngettext("{count} player to act", "{count} players to act", to_act).format(count=to_act)
    )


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
    return f"{title} · {total}\n{_size(game, cards)}{cards(dealer.cards)}"


def _size(game: GameView, cards: Cards) -> str:
    """The heading mark that makes the cards as large as will still fit on a phone."""
    hands = sum(len(seat.hands) for seat in game.seats)
    if hands > 4:
        return ""
    if hands > 2 or cards is text_cards:
        return "### "
    return "## " if hands == 2 else "# "


def _seat(view: TableView, seat: SeatView, cards: Cards) -> str:
    assert view.game
    hands = [f"{_size(view.game, cards)}{_hand(seat, hand, cards)}" for hand in seat.hands]
    return "\n".join([_seat_line(view, seat), *hands])


def _seat_line(view: TableView, seat: SeatView, *, with_bet: bool = True) -> str:
    assert view.game
    turn = view.seat_states[seat.player_id]
    words = [name(seat.name)]
    if with_bet:
        words.append(bet_label(seat.bet))
    if seat.insurance:
        kind = _("even money") if results.is_even_money(seat, view.game.rules) else _("insured")
        words.append(kind)
    if turn.timed_out:
        words.append(_("timed out"))
    if seat.net is not None and turn.balance is not None:
        words.append(bold(signed(seat.net)))
        if len(view.game.seats) > 1:
            words.append(_("now {balance}").format(balance=format_chips(turn.balance)))
    elif not seat.moves:
        words.append(_("ready") if view.phase is Phase.INSURANCE else _("done"))
    elif view.phase is Phase.PLAYING:
        words.append(_("stands {when}").format(when=when(turn.deadline)))
    elif results.is_even_money(seat, view.game.rules):
        words.append(_("even money?"))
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


def _footer(view: TableView) -> str:
    lines = []
    waiting = view.waiting if view.game else view.waiting[MAX_SEATS:]
    if waiting:
        lines.append(
            _next_round([name(bet.name) for bet in waiting[:_NAMED_WAITING]], len(waiting))
        )
    if view.game and view.seal:
        if view.ran_dry:
            lines.append(_("The shoe ran out, so the discards were shuffled in."))
        if view.new_shoe:
            seal = code(view.seal[:SEAL_DIGITS])
            lines.append(_("Shuffled: a new shoe, sealed {seal}").format(seal=seal))
    if view.next_seal:
        next_shoe = _("Next shoe {seal}").format(seal=code(view.next_seal[:SEAL_DIGITS]))
        lines.append(f"{_cards_left(view.cards_left)} · {next_shoe}" if view.game else next_shoe)
    return "\n".join(map(small, lines))


def _next_round(names: list[str], waiting: int) -> str:
    if more := waiting - len(names):
        return ngettext(
            "Next round: {names} and {count} more", "Next round: {names} and {count} more", more
        ).format(names=", ".join(names), count=more)
    return _("Next round: {names}").format(names=listed(names))


def _cards_left(cards: int) -> str:
    return ngettext("{count} card left", "{count} cards left", cards).format(count=f"{cards:,}")
