"""The deck as application emojis."""

import asyncio
import logging
from collections.abc import Iterable

import discord

from bot.core.clock import Clock
from bot.discord_ui.failures import CALL_FAILED
from bot.ui.text import Cards, text_cards
from domain.card_sets import Stock
from domain.economy.server_settings import ServerSettings, Style
from domain.views import HIDDEN

log = logging.getLogger(__name__)

# A screen reader says an emoji's name, so each is named in words.
NAMES = {str(card): f"{card.rank.display}_{card.suit.name.lower()}" for card in Stock()}
NAMES[HIDDEN] = "face_down"

_FIRST_PAUSE = 30
_LONGEST_PAUSE = 3600


class EmojiDeck:
    def __init__(self) -> None:
        self._markup: dict[str, str] = {}

    @property
    def is_ready(self) -> bool:
        return bool(self._markup)

    def cards(self, cards: Iterable[str]) -> str:
        return "".join([self._markup[card] for card in cards])

    def cards_for(self, settings: ServerSettings) -> Cards:
        """Return how to write cards away from a table, where there is no picture of them."""
        return self.cards if self.is_ready and settings.style is not Style.TEXT else text_cards

    async def install(self, client: discord.Client, clock: Clock, *, upload: bool) -> None:
        """Discord's own list says what is missing, so an interrupted upload just goes on."""
        pause = _FIRST_PAUSE
        while True:
            try:
                if await self._complete(client, upload=upload):
                    return
            except CALL_FAILED as error:
                log.warning("Cards stay text for now. The deck's upload stopped: %s", error)
            await clock.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _complete(self, client: discord.Client, *, upload: bool) -> bool:
        emojis = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for card, name in NAMES.items():
            if name not in emojis:
                if not upload:
                    return False
                image = await draw_emoji(card)
                emojis[name] = await client.create_application_emoji(name=name, image=image)
        self._markup = {card: str(emojis[name]) for card, name in NAMES.items()}
        return True


async def draw_emoji(card: str) -> bytes:
    def draw() -> bytes:
        from bot.ui.art.deck import emoji_png

        return emoji_png(card)

    return await asyncio.to_thread(draw)
