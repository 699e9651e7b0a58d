"""`/stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.discord_ui import pictures
from bot.discord_ui.request import Request, command
from bot.features.stats.screens import player_stats as words
from bot.features.tables.commands.styles import send_with
from bot.ui.i18n import N_
from bot.ui.user_text import LONGEST_NAME, one_line


@app_commands.command(description=N_("See results, mistakes and a chart of the balance"))
@app_commands.describe(player=N_("Whose stats; yours if left out"))
@command
async def stats(request: Request, player: discord.User | None = None) -> None:
    user = player or request.interaction.user
    if user.id != request.caller.person.id:
        request.caller.check_in_server()  # Nobody else may see a personal wallet.
    found = await request.casino.player_stats.page(request.caller.server_id, user.id)
    if found is None:
        await request.reply.private(words.no_stats_screen(user.display_name))
        return
    found.account.name = one_line(user.display_name, LONGEST_NAME)
    with request.in_public(found.settings) as send:
        chart = None
        if request.reply.permissions.attach_files:
            owner_id = request.caller.server_id or user.id
            chart = await pictures.bankroll(request.casino.queues.charts, owner_id, found)
        await send_with(chart, partial(words.stats_screen, found), send)
