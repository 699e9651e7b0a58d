"""Each player's latest tip, so that tips do not pile up under a table."""

from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import FIFOCache

from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.reply import Reply
from bot.features.tables.commands.message_state import TOKEN_SECONDS
from bot.ui.screen import Screen

_MOST_HELD = 2000


class _Shown(NamedTuple):
    webhook: discord.Webhook
    message_id: int
    at: float


class ShownTips:
    """Only the token that sent a private message can delete it, so an old tip has to stay."""

    def __init__(self) -> None:
        self._latest = FIFOCache[int, _Shown](_MOST_HELD)

    async def replace(self, reply: Reply, tip: Screen | None) -> None:
        """Show the new tip, if there is one, and delete the player's last."""
        interaction, now = reply.interaction, reply.received_at
        new = _Shown(interaction.followup, await reply.private(tip), now) if tip else None
        old = self._latest.pop(interaction.user.id, None)
        if new:
            self._latest[interaction.user.id] = new
        if old and now - old.at < TOKEN_SECONDS:
            with suppress(*CALL_FAILED):
                await old.webhook.delete_message(old.message_id)
