"""`/history`."""

from discord import app_commands

from bot.discord_ui.request import Request, command
from bot.render import history as words
from bot.render.i18n import N_
from bot.render.screen import Screen
from bot.render.text import text_cards
from domain.economy.server_settings import Style


@app_commands.command(description=N_("See your recent rounds, and what your mistakes cost"))
@command
async def history(request: Request) -> None:
    await request.reply.private(await _history(request, 0))


async def turn_history(request: Request, page: int) -> None:
    await request.reply.update(await _history(request, page))


async def _history(request: Request, page: int) -> Screen:
    found, deck = await request.casino.history.page(request.caller, page), request.app.deck
    has_emojis = deck.is_ready and found.settings.style is not Style.TEXT
    return words.history_screen(found, deck.cards if has_emojis else text_cards)
