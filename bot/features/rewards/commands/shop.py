"""`/shop` and its buttons."""

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.economy.service.economy import Economy
from bot.features.rewards import screens
from bot.features.rewards.commands.roles import DiscordRoles, check_may_give, guild_of
from bot.features.rewards.screens import BUY, RESTORE
from bot.features.rewards.service.role_grants import RoleGrants
from bot.features.rewards.service.shop import Shop
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.chips import Chips
from domain.economy.rewards import Offer
from storage.role_grants import GrantId


@command(N_("Spend your chips on this server's roles"), guild_only=True)
async def shop(request: Request) -> Screen:
    caller, names = request.caller, {role.id: role.name for role in guild_of(request).roles}
    balance = await request.casino[Economy].balance(caller.server_id, caller.person.id)
    lost = await request.casino[RoleGrants].lost_by(caller)
    return screens.shop_screen(balance, names, caller.role_ids, lost)


@handles(BUY)
async def buy(request: Request, role_id: int, price: Chips, days: int) -> Screen:
    """The button carries the terms that it showed, so nobody pays a price that they did not see."""
    caller, offer = request.caller, Offer(role_id, price, days)
    if role_id in await request.casino[RoleGrants].lost_by(caller):
        return await restore(request, role_id)
    check_may_give(guild_of(request), role_id)
    paid = await request.casino[Shop].buy(caller, offer)
    grant_id = GrantId(caller.person.id, caller.server_id, role_id)
    outcome = await request.casino[RoleGrants].give_now(grant_id, request.app[DiscordRoles])
    return screens.purchase_screen(paid, offer, outcome)


@handles(RESTORE)
async def restore(request: Request, role_id: int) -> Screen:
    check_may_give(guild_of(request), role_id)
    roles = request.app[DiscordRoles]
    outcome = await request.casino[RoleGrants].restore(request.caller, role_id, roles)
    return screens.restored_screen(role_id, outcome)
