"""The message that is the table."""

from bot.features.coach.screens.advice import best_move
from bot.features.coach.screens.reasons import reason
from bot.features.coach.screens.tips import tip_text
from bot.features.coach.service.coach import Hint
from bot.features.economy.service.economy import Paid
from bot.features.tables.screens import entrants
from bot.features.tables.screens.buttons import table_buttons
from bot.features.tables.screens.hands import hand_parts, own_side_bet, seat_lines, so_far, streak
from bot.features.tables.service.delivery import TableView
from bot.ui import results
from bot.ui.i18n import N_, _
from bot.ui.labels import bet_labels
from bot.ui.milestones import round_announcements
from bot.ui.numbers import counted, format_amount
from bot.ui.screen import LINE, Part, Picture, Screen, Tone, notice
from bot.ui.text import (
    Cards,
    bold,
    heading,
    money,
    name,
    small,
    some_of,
    text_cards,
    tight_cards,
    when,
)
from domain.game import MAX_SEATS
from domain.strategy.advice import Verdict
from domain.table.round import Cancelled
from domain.views import GameView, Phase, SeatView

_NAMED_WAITING = 3
_CANCELLED = {
    Cancelled.NO_BETS: N_("No bets are left, so no cards were dealt."),
    Cancelled.UNSEEN: N_("The table could not be shown in time, so all bets went back."),
    Cancelled.CLOSED: N_("A manager called this round off, and all bets went back."),
}


def table_screen(
    view: TableView, cards: Cards = text_cards, picture: Picture | None = None
) -> Screen:
    """`cards` writes a hand, and `picture` shows the game of `view.results`."""
    shown = view.results
    hands = hand_parts(shown, cards, picture) if shown.game else []
    screen = _screen(view, hands, round_announcements(shown))
    if cards is not text_cards or screen.fits:
        return screen
    # The table is too long for Discord. `/stats` lists the milestones that are left out.
    screen = _screen(view, hand_parts(shown, tight_cards, picture), [])
    return screen if screen.fits else _screen(view, [seat_lines(shown)], [])


def moved_screen() -> Screen:
    return notice(small(_("This table has moved further down the channel.")), tone=Tone.NEUTRAL)


def _screen(view: TableView, hands: list[Part], milestones: list[str]) -> Screen:
    body = [*hands] if view.game else [*_bets(view), *_last_round(view, hands)]
    if (seat := view.lone_seat) and seat.side:
        body.insert(0, own_side_bet(seat))
    if view.standing:
        body += [LINE, entrants.standing_lines(view.standing)]
    lines = [*_status(view), *milestones, *_note(view), *map(small, _small_print(view))]
    footer: list[Part] = [LINE, "\n".join(lines)] if lines else []
    parts = [_headline(view), *body, *footer]
    return Screen(parts, table_buttons(view), _tone(view), view.version)


def _bets(view: TableView) -> list[str]:
    bets = [
        " · ".join([name(bet.name), *bet_labels(*bet.bets)]) for bet in view.waiting[:MAX_SEATS]
    ]
    return ["\n".join(bets)] if bets else []


def _last_round(view: TableView, hands: list[Part]) -> list[Part]:
    if (game := view.results.game) is None:
        return []
    title = small(_("Last round: {result}").format(result=results.dealer_result(game)))
    return [LINE, title, *(hands[1:] if hands[0] is LINE else hands)]


def _tone(view: TableView) -> Tone:
    if view.phase is not Phase.OVER:
        return Tone.PLAYING if view.phase is Phase.PLAYING else Tone.WAITING
    if _celebration(view):
        return Tone.GOLD
    nets = [seat.net or 0 for seat in view.game.seats] if view.game else [0]
    return Tone.WIN if min(nets) > 0 else Tone.LOSS if max(nets) < 0 else Tone.NEUTRAL


def _celebration(view: TableView) -> str:
    seat = view.lone_seat
    return results.celebration(seat, view.seat_states[seat.player_id].balance or 0) if seat else ""


def _headline(view: TableView) -> str:
    game, lone = view.game, view.lone_seat
    if view.cancelled:
        return heading(_("No round"), _(_CANCELLED[view.cancelled]))
    if game is None:
        invitation = _("Cards come {when}. Join repeats your last bet, or bets {least}.").format(
            when=when(view.deadline), least=format_amount(view.settings.min_bet)
        )
        return heading(_("Place your bets"), invitation)
    if view.is_frame:
        return heading(_("The dealer draws…"))
    if view.phase is Phase.OVER:
        return _own_result(view, game, lone) if lone else heading(results.dealer_result(game))
    if view.phase is Phase.INSURANCE and lone:
        return heading(*results.insurance_offer(lone, game.rules))
    if view.phase is Phase.INSURANCE:
        terms = _(
            "Insurance costs half your bet. If the dealer has blackjack, it wins twice its cost."
        )
        return heading(_("Dealer shows an ace"), terms)
    if lone:
        sitting = view.seat_states[lone.player_id].sitting
        is_learning = sitting and sitting.is_learning
        return _("Beat the dealer. Don't go over 21.") if is_learning else heading(_("Your move"))
    to_act = sum(bool(seat.moves) for seat in game.seats)
    return heading(counted("{count} player to act", "{count} players to act", to_act))


def _own_result(view: TableView, game: GameView, seat: SeatView) -> str:
    mark, cause, gain = _celebration(view), results.cause(game, seat), results.gain(seat)
    if mark == results.BLACKJACK_MARK:
        return f"# {mark} {cause}\n{bold(gain)}"
    return f"# {mark} {gain}\n{cause}" if mark else heading(gain, cause)


def _status(view: TableView) -> list[str]:
    """In company, each seat has these figures under its own cards."""
    if view.game and view.is_frame:
        is_soft_17 = view.game.dealer.total == 17
        return [_("The dealer hits soft 17.") if is_soft_17 else _("The dealer must draw to 17.")]
    seats = view.game.seats if view.game else ()
    if view.phase is Phase.PLAYING and any(each.insurance for each in seats):
        return [_("The dealer has no blackjack, so insurance is lost.")]
    if view.phase is not Phase.OVER or not (seat := view.lone_seat) or view.standing:
        return []
    state = view.seat_states[seat.player_id]
    balance = bold(money(state.balance or 0, view.settings.currency))
    lines = [" · ".join([balance, *so_far(state)])]
    if wins := streak(state):
        lines.append("🔥 " + counted("{count} win in a row", "{count} wins in a row", wins))
    if state.top_up_due:
        lines.append(_("Your next top-up is due {when}.").format(when=when(state.top_up_due)))
    return lines


def _note(view: TableView) -> list[str]:
    match view.note:
        case Hint() as hint:
            return [f"💡 {bold(best_move(hint))}", small(reason(hint.advice, hint.question.bet))]
        case Verdict() as verdict if view.lone_seat:
            return [small(f"💡 {tip_text(verdict, view.lone_seat.bet)}")]
        case Paid(settings, account, amount):
            words = _("{player} gets {amount}.")
            amount_text = money(amount, settings.currency)
            return [f"🎁 {words.format(player=name(account.name), amount=amount_text)}"]
    return []


def _small_print(view: TableView) -> list[str]:
    lines = _clock(view)
    if waiting := view.waiting if view.game else view.waiting[MAX_SEATS:]:
        names = some_of([name(bet.name) for bet in waiting[:_NAMED_WAITING]], len(waiting))
        lines.append(_("Next round: {names}").format(names=names))
    return lines if view.standing else [*lines, *_shoe(view)]  # An entrant's shoe is always new.


def _clock(view: TableView) -> list[str]:
    """Seats that have moved have a little longer, so in company this is the soonest deadline."""
    if not view.game or view.phase is Phase.OVER or view.is_frame:
        return []
    deadlines = [
        view.seat_states[seat.player_id].deadline for seat in view.game.seats if seat.moves
    ]
    ends = when(view.deadline if view.phase is Phase.INSURANCE else min(deadlines))
    if view.wallet is None or view.standing:
        return [_("Time's up {when}").format(when=ends)]
    wallet = money(view.wallet, view.settings.currency)
    return [_("{wallet} · time's up {when}").format(wallet=wallet, when=ends)]


def _shoe(view: TableView) -> list[str]:
    """This one line is for those who count cards."""
    if not (view.game and view.seal):
        return []
    words = [counted("{count} card left", "{count} cards left", view.cards_left)]
    if view.ran_dry or view.new_shoe:
        words.insert(0, _("Discards shuffled in") if view.ran_dry else _("Shuffled"))
    if view.phase is Phase.OVER and view.needs_new_shoe:
        words[-1] = _("Shuffling for the next hand")
    return [" · ".join(words)]
