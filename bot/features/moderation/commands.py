"""`/moderate`, for moderators."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request, person_of
from bot.discord_ui.router import handles
from bot.features.economy.service.statements import Statements
from bot.features.moderation import screens
from bot.features.moderation.screens import RESET
from bot.features.moderation.service import Moderation, ResetChanged
from bot.features.tables.commands.messages import TableMessages
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from bot.ui.user_text import LONGEST_REASON

moderate = app_commands.Group(
    name="moderate",
    description=N_("Look into a player, or stop one"),
    guild_only=True,
    default_permissions=discord.Permissions(moderate_members=True),
)


@command(N_("Keep a player out of the casino and off the leaderboards"), parent=moderate)
@app_commands.describe(
    player=N_("Whom to ban"),
    duration=N_("Such as 12h, 7d or 2w; leave it out to ban permanently"),
    reason=N_("The player sees it"),
)
async def ban(
    request: Request,
    player: discord.User,
    duration: Range[str, 1, 60] = "",
    reason: Range[str, 1, LONGEST_REASON] = "",
) -> Screen:
    _check_may_moderate(request, player.id)
    person = person_of(player)
    made, changed = await request.casino[Moderation].ban(request.caller, person, duration, reason)
    request.app[TableMessages].show(changed)
    return screens.banned_screen(person, made)


@command(N_("Lift a ban, and give the player their ranks back"), parent=moderate)
@app_commands.describe(player=N_("Who may play again"))
async def unban(request: Request, player: discord.User) -> Screen:
    _check_may_moderate(request, player.id)
    await request.casino[Moderation].unban(request.caller, person_of(player))
    return screens.unbanned_screen(person_of(player))


@command(N_("Cut a player back to the starting chips, and clear their scores"), parent=moderate)
@app_commands.describe(player=N_("Whom to reset; paste the id of someone who has left"))
async def reset(request: Request, player: discord.User) -> Screen:
    _check_may_moderate(request, player.id)
    planned = await request.casino[Moderation].preview_reset(request.caller.server_id, player.id)
    return screens.ask_reset_screen(planned)


@handles(RESET, in_place=True)
async def confirm_reset(request: Request, user_id: int, shown: int) -> Screen:
    _check_may_moderate(request, user_id)
    try:
        done, closed = await request.casino[Moderation].reset(request.caller, user_id, shown)
    except ResetChanged as changed:
        return screens.ask_reset_screen(changed.planned, str(changed))
    request.app[TableMessages].show(closed)
    return screens.reset_screen(done)


@command(N_("See a player's statement, gifts and recent hands"), parent=moderate)
@app_commands.describe(player=N_("Whom to look into"))
async def inspect(request: Request, player: discord.User) -> Screen:
    request.check_moderator()
    found = await request.casino[Statements].inspect(request.caller.server_id, player.id)
    return screens.inspection_screen(person_of(player), found)


def _check_may_moderate(request: Request, user_id: int) -> None:
    """A moderator must not lift or shorten their own ban, or clear their own losses."""
    request.check_moderator()
    if user_id == request.caller.person.id:
        request.check_manager()
