"""The private notices about a bet at a shared table."""

from bot.features.tables.screens.actions import GO_SOLO, KEEP_WAITING, TAKE_BACK
from bot.features.tables.service.bets import Placed, Seating
from bot.ui.i18n import _
from bot.ui.numbers import format_amount
from bot.ui.screen import Button, Look, Screen, Tone, notice
from bot.ui.text import money, when
from domain.chips import Chips
from domain.table.table import WAIT_SECONDS
from domain.views import Phase


def take_back_button() -> Button:
    return Button(_("Take back"), TAKE_BACK.id())


def seating_screen(placed: Placed, now: float) -> Screen:
    """The answer to a bet that does not show the table itself."""
    bet = money(placed.amount, placed.round.settings.currency)
    if placed.seating is Seating.RESUMED:
        return no_bet_screen()
    if placed.seating is Seating.NEXT_ROUND:
        words = _(
            "Your bet of {bet} is for the next round. If no seat comes free, I will deal it to "
            "you here, in private, {when}. To play with the others, press Keep waiting."
        ).format(bet=bet, when=when(now + WAIT_SECONDS))
        keep_waiting = Button(_("Keep waiting"), KEEP_WAITING.id(), Look.PRIMARY)
        return notice(words, keep_waiting, _go_solo(), take_back_button(), tone=Tone.WAITING)
    if placed.round.phase is Phase.BETTING:
        words = _("You are in with {bet}. Cards come in a moment.").format(bet=bet)
        return notice(words, take_back_button())
    return notice(_("You are in with {bet}, and the cards are on the table above.").format(bet=bet))


def no_bet_screen() -> Screen:
    return notice(_("You have a hand to finish first, so no bet was taken."))


def still_waiting_screen(amount: Chips) -> Screen:
    words = _("Your bet of {bet} will wait for a seat at the shared table. Watch the channel.")
    buttons = (_go_solo(), take_back_button())
    return notice(words.format(bet=format_amount(amount)), *buttons, tone=Tone.WAITING)


def taken_back_screen(amount: Chips) -> Screen:
    return notice(_("Your bet of {bet} is back in your wallet.").format(bet=format_amount(amount)))


def _go_solo() -> Button:
    return Button(_("Play solo now"), GO_SOLO.id())
