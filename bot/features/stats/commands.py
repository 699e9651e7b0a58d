"""`/stats` and `/history`."""

from functools import partial

import discord
from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.reply import send_with
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.stats.screens.history import HISTORY, history_screen
from bot.features.stats.screens.player_stats import draw_bankroll, no_stats_screen, stats_screen
from bot.features.stats.service import Statistics
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from bot.ui.user_text import LONGEST_NAME, one_line


@command(N_("See results, mistakes and a chart of the balance"))
@app_commands.describe(player=N_("Whose stats; yours if left out"))
async def stats(request: Request, player: discord.User | None = None) -> None:
    user = player or request.interaction.user
    if user.id != request.caller.person.id:
        request.caller.check_in_server()  # Nobody else may see a personal wallet.
    found = await request.casino[Statistics].page(request.caller.server_id, user.id)
    if found is None:
        await request.reply.private(no_stats_screen(user.display_name))
        return
    found.account.name = one_line(user.display_name, LONGEST_NAME)
    with request.in_public(found.settings) as send:
        chart = await request.draw(partial(draw_bankroll, found)) if found.bankroll else None
        await send_with(chart, partial(stats_screen, found), send)


@command(N_("See your recent rounds, and what your mistakes cost"))
async def history(request: Request) -> Screen:
    return await turn_history(request, 0)


@handles(HISTORY, in_place=True)
async def turn_history(request: Request, page: int) -> Screen:
    found = await request.casino[Statistics].history(request.caller, page)
    return history_screen(found, request.app.deck.cards_for(found.settings))
