"""`/casino grant`, `take`, `close` and `season`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.commands import manager_command
from bot.discord_ui.request import Request, person_of
from bot.discord_ui.router import handles
from bot.features.management.screens.management import (
    SEASON,
    adjusted_screen,
    ask_season_screen,
    closed_screen,
    season_begun_screen,
)
from bot.features.management.service import Management
from bot.features.tables.commands.messages import TableMessages
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from bot.ui.user_text import LONGEST_REASON


@manager_command(N_("Give a player chips from the house"))
@app_commands.describe(
    player=N_("Who gets them"), amount=N_("Such as 500 or 1k"), reason=N_("The player sees it")
)
async def grant(
    request: Request, player: discord.User, amount: str, reason: Range[str, 1, LONGEST_REASON]
) -> Screen:
    return await _adjust(request, player, amount, reason, take=False)


@manager_command(N_("Take chips from a player's wallet"))
@app_commands.describe(
    player=N_("Who loses them"), amount=N_("Such as 500 or all"), reason=N_("The player sees it")
)
async def take(
    request: Request, player: discord.User, amount: str, reason: Range[str, 1, LONGEST_REASON]
) -> Screen:
    return await _adjust(request, player, amount, reason, take=True)


@manager_command(N_("Call off the round in this channel, and refund its bets"))
@app_commands.describe(player=N_("Call off the round that this player is in"))
async def close(request: Request, player: discord.User | None = None) -> Screen:
    caller = request.caller
    closed = await request.casino[Management].close_table(caller, player.id if player else None)
    request.app[TableMessages].show(closed)
    channel_id = closed[0].table_id.channel_id if closed else caller.channel_id
    return closed_screen(channel_id)


@manager_command(N_("Archive the standings and start everyone afresh"))
async def season(request: Request) -> Screen:
    return ask_season_screen(await request.settings())


@handles(SEASON, in_place=True, for_managers=True)
async def confirm_season(request: Request, ending: int) -> Screen:
    settings, closed = await request.casino[Management].new_season(request.caller, ending)
    request.app[TableMessages].show(closed)
    return season_begun_screen(settings)


async def _adjust(
    request: Request, player: discord.User, amount: str, reason: str, *, take: bool
) -> Screen:
    adjusted = await request.casino[Management].adjust(
        request.caller, person_of(player), amount, reason, take=take
    )
    return adjusted_screen(adjusted, take=take)
