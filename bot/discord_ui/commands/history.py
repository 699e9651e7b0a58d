"""`/history`."""

from discord import app_commands

from bot.discord_ui.request import Request, command
from bot.features.stats.screens import history as words
from bot.features.tables.commands.styles import cards_for
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@app_commands.command(description=N_("See your recent rounds, and what your mistakes cost"))
@command
async def history(request: Request) -> None:
    await request.reply.private(await _history(request, 0))


async def turn_history(request: Request, page: int) -> None:
    await request.reply.update(await _history(request, page))


async def _history(request: Request, page: int) -> Screen:
    found = await request.casino.history.page(request.caller, page)
    return words.history_screen(found, cards_for(found.settings, request.app.deck))
