"""The time, as the casino sees it."""

import asyncio
import logging
import time

log = logging.getLogger(__name__)

_TOLERANCE_SECONDS = 3


class Clock:
    """The host's own clock."""

    def now(self) -> float:
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def observe(self, discord_time: float, call_seconds: float) -> None:
        """Note the date on Discord's answer to a call that took so long. This clock ignores it."""


class DiscordClock(Clock):
    """Discord's time, by which players see countdowns. Changing the host's clock has no effect.

    The login's answer sets it, before any deadline is served, and each later answer corrects it.
    """

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def observe(self, discord_time: float, call_seconds: float) -> None:
        # Discord wrote the date at some moment during the call.
        now = self.now()
        correction = discord_time - min(max(discord_time, now - call_seconds), now)
        if abs(correction) <= _TOLERANCE_SECONDS:
            return
        self._offset += correction
        if abs(error := time.time() - self.now()) > _TOLERANCE_SECONDS:
            log.warning(
                "This machine's clock is %s seconds %s, so the bot goes by Discord's. Turn on "
                "automatic time in the system's settings.",
                f"{abs(error):,.0f}",
                "fast" if error > 0 else "slow",
            )
