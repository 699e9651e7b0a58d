"""`/shop` and its buttons, and `/casino rewards`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.core.refusal import Refused, cannot_post
from bot.discord_ui.commands import casino_commands, command, manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.economy.service.economy import Economy
from bot.features.rewards import screens
from bot.features.rewards.commands.roles import (
    DiscordRoles,
    check_may_choose,
    check_may_give,
    needs_manage_roles,
)
from bot.features.rewards.screens import BUY
from bot.features.rewards.service.role_grants import RoleGrants
from bot.features.rewards.service.shop import HasRole, Shop, Wanted
from bot.ui.i18n import N_, _
from domain.chips import Chips
from domain.economy.rewards import Offer, Rewards, Title
from storage.role_grants import GrantId


@app_commands.command(description=N_("Spend your chips on this server's roles"))
@app_commands.guild_only()
@command
async def shop(request: Request) -> None:
    caller, names = request.caller, {role.id: role.name for role in _guild(request).roles}
    balance = await request.casino[Economy].balance(caller.server_id, caller.person.id)
    await request.reply.private(screens.shop_screen(balance, names, caller.role_ids))


@handles(BUY)
async def buy(request: Request, role_id: int, price: Chips, days: int) -> None:
    """The button carries the terms that it showed, so nobody pays a price that they did not see."""
    caller, offer = request.caller, Offer(role_id, price, days)
    check_may_give(_guild(request), role_id)
    grant_id = GrantId(caller.person.id, caller.server_id, role_id)
    roles = DiscordRoles(request.interaction.client)
    try:
        paid = await request.casino[Shop].buy(caller, offer)
    except HasRole:
        if role_id not in caller.role_ids:
            await request.casino[RoleGrants].restore(grant_id, roles)
        raise
    outcome = await request.casino[RoleGrants].give_now(grant_id, roles)
    await request.reply.private(screens.purchase_screen(paid, offer, outcome))


@casino_commands.command(description=N_("See or set the roles for sale, and those for winners"))
@app_commands.describe(
    role=N_("A role to sell in /shop"),
    price=N_("What that role costs, such as 5k"),
    days=N_("How long a buyer keeps it; leave this out for good"),
    week_role=N_("A role for last week's top winner"),
    tournament_role=N_("A role for the last tournament's winner"),
    season_role=N_("A role for last season's champion"),
    remove=N_("Stop selling or awarding this role"),
    channel=N_("Where to announce the winners of each week and season"),
    announce_off=N_("Stop announcing winners"),
)
@manager_command
async def rewards(
    request: Request,
    role: discord.Role | None = None,
    price: str | None = None,
    days: Range[int, 1, 3650] | None = None,
    week_role: discord.Role | None = None,
    tournament_role: discord.Role | None = None,
    season_role: discord.Role | None = None,
    remove: discord.Role | None = None,
    channel: discord.TextChannel | None = None,
    announce_off: bool = False,
) -> None:
    guild = _guild(request)
    chosen = {Title.WEEK: week_role, Title.TOURNAMENT: tournament_role, Title.SEASON: season_role}
    for each in filter(None, [role, *chosen.values()]):
        check_may_choose(request.interaction, each.id)
    if channel and not _may_post(guild, channel.id):
        raise Refused(cannot_post())
    wanted = Wanted(
        kept_roles={each.id for each in guild.roles if each != remove},
        titles={title: each.id for title, each in chosen.items() if each},
        role_id=role.id if role else None,
        price=price,
        days=days,
        channel_id=channel.id if channel else None,
        announce_off=announce_off,
    )
    settings = await request.casino[Shop].set_up(request.caller, wanted)
    await request.reply.private(
        screens.rewards_screen(settings, _problems(guild, settings.rewards))
    )


def _guild(request: Request) -> discord.Guild:
    request.caller.check_in_server()
    guild = request.interaction.client.get_guild(request.caller.server_id)
    if guild is None or guild.unavailable:
        raise Refused(_("I am still connecting to this server. Try again in a moment."))
    return guild


def _may_post(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel(channel_id)
    return bool(channel and channel.permissions_for(guild.me).send_messages)


def _problems(guild: discord.Guild, rewards: Rewards) -> list[str]:
    problems: list[str] = []
    if not guild.me.guild_permissions.manage_roles:
        problems.append(needs_manage_roles())
    for role_id in rewards.role_ids:
        try:
            check_may_give(guild, role_id)
        except Refused as refusal:
            problems.append(str(refusal))
    if rewards.channel_id and not _may_post(guild, rewards.channel_id):
        problems.append(cannot_post())
    return problems
