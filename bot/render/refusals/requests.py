"""Refusals that any command or button can meet: its place, its permissions and its pace."""

from bot.service import refusals as casino
from bot.ui.i18n import _
from bot.work_queue import QueueFull, TookTooLong
from domain.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case casino.ServerOnly():
            return _("That works only in a server. Here your chips are yours alone.")
        case casino.ManagersOnly():
            return _("That needs the Manage Server permission. Ask someone who has it.")
        case casino.TooFast():
            return _("You are going faster than I can deal. Please wait a few seconds.")
        case QueueFull():
            return _("I am still working on earlier requests like that one. Try again in a minute.")
        case TookTooLong():
            return _(
                "That took too long, so I stopped it. Try again later. If it keeps happening, "
                "ask the bot's host (see /privacy)."
            )
        case casino.UnknownButton():
            return _("I no longer know that button. Type /blackjack to play, or to see your hand.")
        case casino.OutdatedCommand():
            return _("That command was out of date, so I did nothing. Please type it again.")
        case casino.UnknownOption():
            return _("I can't find that channel or player. Pick one from Discord's list.")
        case casino.CannotAttach():
            return _("I may not attach files here. Try another channel, or ask a manager.")
        case casino.TooLargeToAttach():
            return _("That is too large for Discord. Ask the bot's host (see /privacy).")
    return None
