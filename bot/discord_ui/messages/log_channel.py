"""Posting in a server's log channel."""

import logging
from dataclasses import dataclass, field
from itertools import accumulate

import discord

from bot.discord_ui.messages import channels
from bot.discord_ui.messages.failures import CALL_FAILED
from bot.discord_ui.task_set import TaskSet
from bot.locales import language_of
from bot.render.i18n import using
from bot.render.log_channel import log_line, unlisted_line
from bot.render.log_entries import entry_line
from bot.render.screen import LONGEST_TEXT, Tone, notice
from bot.service.clock import Clock
from bot.service.delivery import TableView
from domain.economy.server_settings import ServerSettings
from storage.log_entries import Entry

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 5
_PAUSE_AFTER_FAILURE = 600  # Discord bans an address for too many refused calls.
_MOST_WAITING = 500


@dataclass
class _Results:
    lines: list[str] = field(default_factory=list)
    unlisted: int = 0


class LogChannel:
    """Actions wait in the database. Results wait here, and are only counted if too many do."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self._waiting: dict[int, _Results] = {}
        self.work = TaskSet()

    async def post_entries(self, entries: list[Entry], settings: ServerSettings) -> int:
        """Post as many as one message holds, and return their number."""
        now = self._clock.now()
        with using(language_of(settings.language)):
            lines = _fitting([entry_line(entry, settings.currency, now) for entry in entries])
        return len(lines) if await self._post(entries[0].channel_id, lines) else 0

    def add_result(self, view: TableView) -> None:
        """The first line goes at once. Those that follow soon after share a message."""
        if channel_id := view.settings.log_channel:
            with using(language_of(view.settings.language)):  # The new task keeps this language.
                if line := log_line(view):
                    self._add_line(channel_id, line)

    def _add_line(self, channel_id: int, line: str) -> None:
        if channel_id not in self._waiting:
            self._waiting[channel_id] = _Results()
            self.work.start(self._drain(channel_id))
        results = self._waiting[channel_id]
        if len(results.lines) < _MOST_WAITING:
            results.lines.append(line)
        else:
            results.unlisted += 1

    async def _drain(self, channel_id: int) -> None:
        results = self._waiting[channel_id]
        try:
            while results.lines or results.unlisted:
                unlisted = results.unlisted
                summary = [unlisted_line(unlisted)] if unlisted else []
                lines = _fitting(summary + results.lines)
                if await self._post(channel_id, lines):
                    results.unlisted -= unlisted
                    del results.lines[: len(lines) - len(summary)]
                    await self._clock.sleep(_PAUSE_SECONDS)
                else:
                    await self._clock.sleep(_PAUSE_AFTER_FAILURE)
        finally:
            del self._waiting[channel_id]

    async def _post(self, channel_id: int, lines: list[str]) -> bool:
        screen = notice("\n".join(lines), tone=Tone.NEUTRAL)
        try:
            await channels.send(self._client, channel_id, screen)
        except CALL_FAILED as error:
            log.warning("Log channel %s cannot be written to: %s", channel_id, error)
            return False
        return True


def _fitting(lines: list[str]) -> list[str]:
    """Return the first lines that fit in a message, even if each character counts twice."""
    ends = accumulate(len(line) + 1 for line in lines)
    return lines[: max(sum(end <= LONGEST_TEXT // 2 for end in ends), 1)]
