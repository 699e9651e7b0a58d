"""The way out of each question that asks for a confirmation."""

from bot.ui.button_ids import Action, button_id
from bot.ui.i18n import _
from bot.ui.screen import Button, Screen, Tone, notice


def cancel_button() -> Button:
    return Button(_("Cancel"), button_id(Action.CANCEL))


def cancelled_screen() -> Screen:
    return notice(_("Cancelled. Nothing changed."), tone=Tone.NEUTRAL)
