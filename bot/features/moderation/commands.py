"""`/moderate`, for moderators."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.request import Request, command, person_of
from bot.features.management.service.management import LONGEST_REASON
from bot.features.moderation import screens as words
from bot.ui.i18n import N_

moderate = app_commands.Group(
    name="moderate",
    description=N_("Look into a player, or stop one"),
    guild_only=True,
    default_permissions=discord.Permissions(moderate_members=True),
)


@moderate.command(description=N_("Keep a player out of the casino and off the leaderboards"))
@app_commands.describe(
    player=N_("Whom to ban"),
    duration=N_("Such as 12h, 7d or 2w; leave it out to ban for good"),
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
    made, changed = await request.casino.moderation.ban(request.caller, person, duration, reason)
    request.app.table_messages.show(changed)
    await request.reply.private(words.banned_screen(person, made))


@moderate.command(description=N_("Lift a ban, and give the player their ranks back"))
@app_commands.describe(player=N_("Who may play again"))
@command
async def unban(request: Request, player: discord.User) -> None:
    _check_may_moderate(request, player.id)
    await request.casino.moderation.unban(request.caller, person_of(player))
    await request.reply.private(words.unbanned_screen(person_of(player)))


@moderate.command(description=N_("Cut a player back to the starting chips, and clear their scores"))
@app_commands.describe(player=N_("Whom to reset; paste the id of someone who has left"))
@command
async def reset(request: Request, player: discord.User) -> None:
    _check_may_moderate(request, player.id)
    planned = await request.casino.moderation.preview_reset(request.caller.server_id, player.id)
    await request.reply.private(words.ask_reset_screen(planned))


async def confirm_reset(request: Request, user_id: int) -> None:
    _check_may_moderate(request, user_id)
    done, closed = await request.casino.moderation.reset(request.caller, user_id)
    request.app.table_messages.show(closed)
    await request.reply.update(words.reset_screen(done))


@moderate.command(description=N_("See a player's statement, gifts and recent hands"))
@app_commands.describe(player=N_("Whom to look into"))
@command
async def inspect(request: Request, player: discord.User) -> None:
    request.check_moderator()
    found = await request.casino.statements.inspect(request.caller.server_id, player.id)
    await request.reply.private(words.inspection_screen(person_of(player), found))


def _check_may_moderate(request: Request, user_id: int) -> None:
    """A moderator must not lift or shorten their own ban, or clear their own losses."""
    request.check_moderator()
    if user_id == request.caller.person.id:
        request.check_manager()
