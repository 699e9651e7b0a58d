"""The private notices about a bet at a shared table."""

from bot.features.tables.screens.actions import DEAL, GO_SOLO, KEEP_WAITING, TAKE_BACK
from bot.features.tables.service.bets import Placed, Seating
from bot.ui.i18n import _
from bot.ui.labels import with_amount
from bot.ui.numbers import counted, format_amount
from bot.ui.screen import Button, Look, Screen, Tone, notice
from bot.ui.text import money
from domain.chips import Chips
from domain.views import Phase


def take_back_button() -> Button:
    return Button(_("Take back"), TAKE_BACK.id())


def seating_screen(placed: Placed) -> Screen:
    """The answer to a bet that does not show the table itself."""
    bet = money(placed.bets.total, placed.round.settings.currency)
    if placed.seating is Seating.RESUMED:
        return no_bet_screen()
    if placed.seating is Seating.SEATED:
        label = with_amount(_("Play again"), *placed.bets)
        again = Button(label, DEAL.id(placed.round.table_id, placed.bets), Look.SUCCESS)
        return notice(_("You have a seat in this round. Bet on the next one too?"), again)
    if placed.seating is Seating.NEXT_ROUND:
        words = counted(
            "Your bet of {bet} is for the next round. If you are still waiting in {count} second, "
            "I will deal your cards here, in private.",
            "Your bet of {bet} is for the next round. If you are still waiting in {count} seconds, "
            "I will deal your cards here, in private.",
            placed.patience,
            bet=bet,
        )
        keep_waiting = Button(_("Keep waiting"), KEEP_WAITING.id(), Look.PRIMARY)
        return notice(words, keep_waiting, _go_solo(), take_back_button(), tone=Tone.WAITING)
    words = _("You are in with {bet}.").format(bet=bet)
    return notice(words, *([take_back_button()] if placed.round.phase is Phase.BETTING else []))


def no_bet_screen() -> Screen:
    return notice(_("You have a hand to finish first, so no bet was taken."))


def next_hand_screen(*, private: bool) -> Screen:
    if private:
        return notice(_("This hand stays public. Your next one will be private."))
    return notice(_("This hand stays private. Your next one will be public."))


def still_waiting_screen(amount: Chips) -> Screen:
    words = _("Your bet of {bet} will wait for a seat at the shared table.")
    buttons = (_go_solo(), take_back_button())
    return notice(words.format(bet=format_amount(amount)), *buttons, tone=Tone.WAITING)


def taken_back_screen(amount: Chips) -> Screen:
    return notice(_("Your bet of {bet} is back in your wallet.").format(bet=format_amount(amount)))


def _go_solo() -> Button:
    return Button(_("Play solo now"), GO_SOLO.id())
