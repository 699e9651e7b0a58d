"""`/casino grant`, `take`, `close` and `season`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.request import Request, manager_command, person_of
from bot.features.management.screens import management as words
from bot.features.management.service.management import LONGEST_REASON
from bot.ui.i18n import N_


@app_commands.command(description=N_("Give a player chips from the house"))
@app_commands.describe(
    player=N_("Who gets them"), amount=N_("Such as 500 or 1k"), reason=N_("The player sees it")
)
@manager_command
async def grant(
    request: Request, player: discord.User, amount: str, reason: Range[str, 1, LONGEST_REASON]
) -> None:
    await _adjust(request, player, amount, reason, take=False)


@app_commands.command(description=N_("Take chips from a player's wallet"))
@app_commands.describe(
    player=N_("Who loses them"), amount=N_("Such as 500 or all"), reason=N_("The player sees it")
)
@manager_command
async def take(
    request: Request, player: discord.User, amount: str, reason: Range[str, 1, LONGEST_REASON]
) -> None:
    await _adjust(request, player, amount, reason, take=True)


@app_commands.command(description=N_("Call off the round in this channel, and refund its bets"))
@app_commands.describe(player=N_("Call off the round that this player is in"))
@manager_command
async def close(request: Request, player: discord.User | None = None) -> None:
    caller = request.caller
    closed = await request.casino.management.close_table(caller, player.id if player else None)
    request.app.table_messages.show(closed)
    await request.reply.private(words.closed_screen(caller.channel_id))


@app_commands.command(description=N_("Archive the standings and start everyone afresh"))
@manager_command
async def season(request: Request) -> None:
    settings = await request.casino.management.settings(request.caller.server_id)
    await request.reply.private(words.ask_season_screen(settings))


async def confirm_season(request: Request, ending: int) -> None:
    request.check_manager()
    settings, closed = await request.casino.management.new_season(request.caller, ending)
    request.app.table_messages.show(closed)
    await request.reply.update(words.season_begun_screen(settings))


async def _adjust(
    request: Request, player: discord.User, amount: str, reason: str, *, take: bool
) -> None:
    paid = await request.casino.management.adjust(
        request.caller, person_of(player), amount, reason, take=take
    )
    await request.reply.private(words.adjusted_screen(paid, reason, take=take))
