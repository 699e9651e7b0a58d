"""The time, as the casino sees it."""

import asyncio
import logging
import math
import time

log = logging.getLogger(__name__)

_TOLERANCE_SECONDS = 3
# After a lost connection, Discord delivers old interactions, but never for as long as this.
_LONGEST_BACKLOG_SECONDS = 300


class Clock:
    """The host's own clock."""

    def now(self) -> float:
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def observe(self, sent_at: float) -> None:
        """Note when Discord sent an interaction that has just arrived. This clock ignores it."""


class DiscordClock(Clock):
    """Discord's time, by which players see countdowns. Changing the host's clock has no effect."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        # Interactions have seemed late since this time. The first of all cannot be from a backlog.
        self._late_since = -math.inf

    def now(self) -> float:
        return time.monotonic() + self._offset

    def observe(self, sent_at: float) -> None:
        # An interaction from the future proves this clock slow. One from the past may be late.
        if sent_at < self.now() - _TOLERANCE_SECONDS:
            self._late_since = min(self._late_since, time.monotonic())
            if time.monotonic() - self._late_since < _LONGEST_BACKLOG_SECONDS:
                return
        self._late_since = math.inf
        self.set(sent_at)

    def set(self, discord_time: float) -> None:
        if abs(discord_time - self.now()) <= _TOLERANCE_SECONDS:
            return
        self._offset = discord_time - time.monotonic()
        if abs(error := time.time() - discord_time) > _TOLERANCE_SECONDS:
            log.warning(
                "This machine's clock is %s seconds %s, so the bot goes by Discord's. Turn on "
                "automatic time in the system's settings.",
                f"{abs(error):,.0f}",
                "fast" if error > 0 else "slow",
            )
