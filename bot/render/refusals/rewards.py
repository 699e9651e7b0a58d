"""Refusals in the shop, and of roles that cannot be rewards."""

from bot.service import rewards as shop
from bot.service import role_refusals as roles
from bot.ui.i18n import _
from bot.ui.text import role
from domain.economy.rewards import RoleInUse, ShopIsFull
from domain.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    return _about_an_offer(refusal) or _about_a_role(refusal)


def _about_an_offer(refusal: Refusal) -> str | None:
    match refusal:
        case shop.OfferChanged():
            return _("That offer has changed, so you paid nothing. Type /shop to see today's.")
        case shop.HasRole(role_id):
            return _("{role} is yours already, so you paid nothing.").format(role=role(role_id))
        case shop.RoleUnderWay(role_id):
            return _(
                "I am still giving or taking {role} for you, so you paid nothing this time. "
                "Look at /shop again in a minute."
            ).format(role=role(role_id))
        case shop.IncompleteOffer():
            return _("To sell a role, give both `role` and `price`.")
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


def _about_a_role(refusal: Refusal) -> str | None:
    match refusal:
        case roles.RoleIsGone():
            return _("That role has been deleted. Type /shop to see what is for sale.")
        case roles.BotLacksManageRoles():
            return _(
                "I need the Manage Roles permission to hand out roles. A manager can turn it on "
                "for my role in Server Settings, under Roles."
            )
        case roles.RoleAboveBot(role_id):
            return _(
                "I can only hand out roles below my own. A manager can drag my role above {role} "
                "in Server Settings, under Roles."
            ).format(role=role(role_id))
        case roles.RoleAboveManager(role_id):
            return _(
                "To make {role} a reward, you need the Manage Roles permission and a role above "
                "it. Ask someone who has both."
            ).format(role=role(role_id))
        case roles.RoleIsAutomatic(role_id):
            return _("Discord itself decides who has {role}. Pick an ordinary role.").format(
                role=role(role_id)
            )
        case roles.RoleIsPowerful(role_id, permission):
            return _(
                "I never hand out a role that can moderate or manage, and {role} has {permission}, "
                "in the server or in a channel. A manager can take that away, or use another role."
            ).format(role=role(role_id), permission=_(permission))
    return None
