import asyncio

from bot.core.clock import Clock

NEW_YEAR = 1_767_225_600  # 2026-01-01, a Thursday


class ManualClock(Clock):
    """Time passes when a test sets `time`, and sleepers wake when it calls `wake`."""

    def __init__(self):
        self.time = NEW_YEAR
        self._sleepers = []

    def now(self):
        return self.time

    async def sleep(self, seconds):
        alarm = asyncio.get_running_loop().create_future()
        self._sleepers.append((self.now() + seconds, alarm))
        await alarm

    def jump(self, seconds):
        """As on a real machine, a jump moves the time of day, and no sleeper's alarm."""
        self.time += seconds
        self._sleepers = [(time + seconds, alarm) for time, alarm in self._sleepers]

    def wake(self):
        for time, alarm in self._sleepers:
            if time <= self.now() and not alarm.done():
                alarm.set_result(None)
        self._sleepers = [sleeper for sleeper in self._sleepers if not sleeper[1].done()]
