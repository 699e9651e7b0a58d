"""A server's log of results and managers' actions. The ledger, not this, is the record."""

import logging

import discord

from bot.discord_ui.messages import channels
from bot.discord_ui.messages.failures import CALL_FAILED
from bot.discord_ui.task_set import TaskSet
from bot.render.screen import LONGEST_TEXT, Tone, notice
from bot.service.clock import Clock
from domain.economy.server_settings import ServerSettings

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 5
_PAUSE_AFTER_FAILURE = 600  # Discord bans an address for too many refused calls
_MOST_WAITING = 500


class LogChannel:
    """The first line goes at once. Those that follow soon after share a message."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self._waiting: dict[int, list[str]] = {}
        self.work = TaskSet()

    def add(self, settings: ServerSettings, line: str) -> None:
        channel_id = settings.log_channel
        if channel_id is None:
            return
        if channel_id not in self._waiting:
            self._waiting[channel_id] = []
            self.work.start(self._drain(channel_id))
        if len(self._waiting[channel_id]) < _MOST_WAITING:
            self._waiting[channel_id].append(line)

    async def _drain(self, channel_id: int) -> None:
        lines = self._waiting[channel_id]
        try:
            while lines:
                text = lines.pop(0)
                while lines and len(text) + len(lines[0]) < LONGEST_TEXT // 2:
                    text += "\n" + lines.pop(0)
                try:
                    await channels.send(self._client, channel_id, notice(text, tone=Tone.NEUTRAL))
                except CALL_FAILED as error:
                    log.warning("Log channel %s cannot be written to: %s", channel_id, error)
                    await self._clock.sleep(_PAUSE_AFTER_FAILURE)
                await self._clock.sleep(_PAUSE_SECONDS)
        finally:
            del self._waiting[channel_id]
