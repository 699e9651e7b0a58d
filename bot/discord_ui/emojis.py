"""The deck as application emojis."""

import logging
from collections.abc import Iterable

import discord

from bot.core.clock import Clock
from bot.discord_ui import pictures
from bot.discord_ui.failures import CALL_FAILED
from domain.card_sets import Stock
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
                image = await pictures.emoji(card)
                emojis[name] = await client.create_application_emoji(name=name, image=image)
        self._markup = {card: str(emojis[name]) for card, name in NAMES.items()}
        return True
