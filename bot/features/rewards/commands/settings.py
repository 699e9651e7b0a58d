"""`/casino rewards`, and its confirmation."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.core.amounts import read_fixed_amount
from bot.core.refusal import Refused, cannot_post, unknown_button
from bot.discord_ui.commands import casino_commands, manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.rewards import screens
from bot.features.rewards.commands.roles import (
    check_may_choose,
    check_may_give,
    guild_of,
    hidden_channels,
    needs_manage_roles,
)
from bot.features.rewards.screens import CONFIRM_REWARDS
from bot.features.rewards.service.shop import MustConfirm, Shop, Wanted
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.chips import Chips
from domain.economy.rewards import Rewards, Title

_PACKED = struct.Struct(">7Qh?I")  # Written out, the options would not fit in a button's id.
_NO_DAYS = -1


class _Options(NamedTuple):
    """What the manager typed. An id or a price that was left out is 0."""

    role: int
    week_role: int
    tournament_role: int
    season_role: int
    remove: int
    channel: int
    price: Chips
    days: int
    announce_off: bool


@casino_commands.command(description=N_("See or set the roles for sale, and those for winners"))
@app_commands.describe(
    role=N_("A role to sell in /shop"),
    price=N_("What that role costs, such as 5k"),
    days=N_("How many days a buyer keeps it, or 0 to keep it forever"),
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
    days: Range[int, 0, 3650] | None = None,
    week_role: discord.Role | None = None,
    tournament_role: discord.Role | None = None,
    season_role: discord.Role | None = None,
    remove: discord.Role | None = None,
    channel: discord.TextChannel | None = None,
    announce_off: bool = False,
) -> None:
    chips = 0
    if price:
        currency = (await request.casino.settings(request.caller.server_id)).currency
        chips = read_fixed_amount(price, currency, request.caller.notation)
    named = (role, week_role, tournament_role, season_role, remove, channel)
    ids = [each.id if each else 0 for each in named]
    options = _Options._make([*ids, chips, _NO_DAYS if days is None else days, announce_off])
    await request.reply.private(await _set_up(request, options))


@handles(CONFIRM_REWARDS)
async def confirm_rewards(request: Request, packed: str) -> None:
    request.check_manager()
    try:
        *options, digest = _PACKED.unpack(urlsafe_b64decode(packed))
    except (ValueError, struct.error):
        raise Refused(unknown_button()) from None
    await request.reply.update(await _set_up(request, _Options._make(options), digest))


async def _set_up(request: Request, options: _Options, confirmed: int | None = None) -> Screen:
    guild = guild_of(request)
    titles = {
        Title.WEEK: options.week_role,
        Title.TOURNAMENT: options.tournament_role,
        Title.SEASON: options.season_role,
    }
    for role_id in filter(None, [options.role, *titles.values()]):
        check_may_choose(request.interaction, role_id)
    if options.channel and not _may_post(guild, options.channel):
        raise Refused(cannot_post())
    wanted = Wanted(
        kept_roles={each.id for each in guild.roles} - {options.remove},
        titles={title: role_id for title, role_id in titles.items() if role_id},
        role_id=options.role,
        price=options.price,
        days=None if options.days == _NO_DAYS else options.days,
        channel_id=options.channel,
        announce_off=options.announce_off,
    )
    shop = request.casino[Shop]
    try:
        settings = await shop.set_up(request.caller, wanted, hidden_channels(guild), confirmed)
    except MustConfirm as question:
        packed = urlsafe_b64encode(_PACKED.pack(*options, question.digest)).decode()
        return screens.confirm_rewards_screen(question, packed, has_changed=confirmed is not None)
    return screens.rewards_screen(settings, _problems(guild, settings.rewards))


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
