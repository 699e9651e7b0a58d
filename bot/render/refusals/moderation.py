"""Refusals of what moderators do."""

from bot.render.refusals.display import Display
from bot.service import moderation
from bot.service.refusals import ModeratorsOnly
from bot.ui.i18n import _
from domain.economy.durations import BadDuration
from domain.errors import Refusal


def explain(refusal: Refusal, display: Display) -> str | None:
    match refusal:
        case ModeratorsOnly():
            return _(
                "That needs the Moderate Members permission (shown as Timeout Members) or Manage "
                "Server. Ask someone who has one."
            )
        case BadDuration(typed):
            return _(
                "I can't use {typed} as a length of time. Try 30m, 12h, 7d or 2w, from a minute "
                "up to ten years. Leave it out for no end."
            ).format(typed=display.excerpt(typed))
        case moderation.NotBanned():
            return _("That player is not banned from the casino, so nothing changed.")
        case moderation.NothingToReset():
            return _("That player has no chips or scores here, so there is nothing to reset.")
    return None
