"""The way out of each question that asks for a confirmation."""

from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.screen import Button

CANCEL = Action("cancel")


def cancel_button() -> Button:
    return Button(_("Cancel"), CANCEL.id())
