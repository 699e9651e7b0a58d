"""The words for the game's refusals of a setting."""

from bot.ui.i18n import _
from bot.ui.numbers import format_amount
from bot.ui.refusals.display import Display
from bot.ui.text import either, listed, role
from domain import errors
from domain.economy.rewards import RoleInUse, ShopIsFull
from domain.errors import Refusal


def about_a_setting(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.UnknownRule(typed, known):
            return _("There is no rule called {typed}. The rules are {rules}.").format(
                typed=display.excerpt(typed), rules=listed(known)
            )
        case errors.BadRuleValue(rule, typed, range() as allowed):
            return _("{rule} can be {least} to {most}, not {typed}.").format(
                rule=rule, least=allowed[0], most=allowed[-1], typed=display.excerpt(typed)
            )
        case errors.BadRuleValue(rule, typed, tuple() as allowed):
            return _("{rule} can be {values}, not {typed}.").format(
                rule=rule, values=either(allowed), typed=display.excerpt(typed)
            )
        case errors.LimitsCross(least, most):
            return _(
                "The minimum bet ({least}) would be above the maximum ({most}). "
                "Change both together."
            ).format(least=format_amount(least), most=format_amount(most))
        case ShopIsFull(most):
            return _("The shop is full, at {most} roles. Use `remove` to make room.").format(
                most=most
            )
        case RoleInUse(role_id):
            return _(
                "{role} is a reward already, and a role can have only one use. "
                "Pick another, or `remove` it first."
            ).format(role=role(role_id))
    return None
