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
from bot.ui.user_text import LONGEST_REASON

moderate = app_commands.Group(
    name="moderate",
    description=N_("Look into a player, or stop one"),
    guild_only=True,
    default_permissions=discord.Permissions(moderate_members=True),
)


@moderate.command(description=N_("Keep a player out of the casino and off the leaderboards"))
@app_commands.describe(
    player=N_("Whom to ban"),
    duration=N_("Such as 12h, 7d or 2w; leave it out to ban permanently"),
    reason=N_("The player sees it"),
)
@command
async def ban(
    request: Request,
    player: discord.User,
    duration: Range[str, 1, 60] = "",
    reason: Range[str, 1, LONGEST_REASON] = "",
) -> None:
    _check_may_moderate(request, player.id)
    person = person_of(player)
    made, changed = await request.casino[Moderation].ban(request.caller, person, duration, reason)
    request.app[TableMessages].show(changed)
    await request.reply.private(screens.banned_screen(person, made))


@moderate.command(description=N_("Lift a ban, and give the player their ranks back"))
@app_commands.describe(player=N_("Who may play again"))
@command
async def unban(request: Request, player: discord.User) -> None:
    _check_may_moderate(request, player.id)
    await request.casino[Moderation].unban(request.caller, person_of(player))
    await request.reply.private(screens.unbanned_screen(person_of(player)))


@moderate.command(description=N_("Cut a player back to the starting chips, and clear their scores"))
@app_commands.describe(player=N_("Whom to reset; paste the id of someone who has left"))
@command
async def reset(request: Request, player: discord.User) -> None:
    _check_may_moderate(request, player.id)
    planned = await request.casino[Moderation].preview_reset(request.caller.server_id, player.id)
    await request.reply.private(screens.ask_reset_screen(planned))


@handles(RESET)
async def confirm_reset(request: Request, user_id: int, shown: int) -> None:
    _check_may_moderate(request, user_id)
    try:
        done, closed = await request.casino[Moderation].reset(request.caller, user_id, shown)
    except ResetChanged as changed:
        await request.reply.update(screens.ask_reset_screen(changed.planned, str(changed)))
        return
    request.app[TableMessages].show(closed)
    await request.reply.update(screens.reset_screen(done))


@moderate.command(description=N_("See a player's statement, gifts and recent hands"))
@app_commands.describe(player=N_("Whom to look into"))
@command
async def inspect(request: Request, player: discord.User) -> None:
    request.check_moderator()
    found = await request.casino[Statements].inspect(request.caller.server_id, player.id)
    await request.reply.private(screens.inspection_screen(person_of(player), found))


def _check_may_moderate(request: Request, user_id: int) -> None:
    """A moderator must not lift or shorten their own ban, or clear their own losses."""
    request.check_moderator()
    if user_id == request.caller.person.id:
        request.check_manager()
