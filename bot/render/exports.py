"""The message that carries an export."""

from bot.ui.i18n import _
from bot.ui.screen import Download, Screen


def export_screen(file: Download) -> Screen:
    return Screen([_("Open ids as text: a spreadsheet rounds numbers that long."), file])
