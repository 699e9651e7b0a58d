"""Refusals of the daily challenge and of practice."""

from bot.service import refusals as casino
from bot.ui.i18n import _
from domain.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case casino.ChallengeOver():
            return _("That challenge is over. Type /challenge for today's.")
        case casino.ChallengeErased():
            return _(
                "You used your one try at this challenge before you deleted your data. There is a "
                "new one each day. Until then, there is /practice."
            )
        case casino.AlreadyShared():
            return _("You have shared this result here already.")
        case casino.RulesChanged():
            return _("The rules have changed since that hand. Type /practice for a new one.")
    return None
