"""A table in its readers' language and its server's style, or as text if that style fails."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.discord_ui.emojis import EmojiDeck
from bot.discord_ui.failures import INVALID_FORM
from bot.discord_ui.reply import Reply, send_with
from bot.features.tables.screens.alt_text import table_alt
from bot.features.tables.screens.table import moved_screen, table_screen
from bot.features.tables.service.delivery import TableView
from bot.locales import Language, language_of
from bot.ui.i18n import using
from bot.ui.screen import Picture, Screen
from domain.economy.server_settings import Style
from domain.views import GameView

T = TypeVar("T")


async def send_table(
    view: TableView, deck: EmojiDeck, send: Callable[[Screen], Awaitable[T]], reply: Reply | None
) -> T:
    """`reply` is the interaction that `send` uses, if it uses one."""
    style, game = view.settings.style, view.results.game
    with using(_language_for(view, reply)):
        if style is Style.PICTURE and game and (reply is None or reply.permissions.attach_files):
            picture = await _draw(game)
            return await send_with(picture, lambda shown: table_screen(view, picture=shown), send)
        if style is Style.EMOJI and deck.is_ready:
            screen = table_screen(view, deck.cards)
            try:
                if screen.fits:
                    return await send(screen)
            except discord.HTTPException as error:
                if error.code != INVALID_FORM:  # An emoji may have been deleted.
                    raise
        return await send(table_screen(view))


def moved_notice(view: TableView, reply: Reply | None) -> Screen:
    with using(_language_for(view, reply)):
        return moved_screen()


def _language_for(view: TableView, reply: Reply | None) -> Language:
    """Only its owner's interaction can reach a private table, so one is always at hand."""
    if reply and view.table_id.is_private:
        return reply.language
    return language_of(view.settings.language)


async def _draw(game: GameView) -> Picture | None:
    """It takes milliseconds, so a thread will do. Pillow is imported on first use."""

    def draw(alt: str) -> Picture:
        from bot.features.tables.screens.table_picture import FILENAME, table_picture

        return Picture(FILENAME, table_picture(game), alt)

    alt = table_alt(game)
    return await asyncio.to_thread(draw, alt) if alt else None
