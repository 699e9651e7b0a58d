"""The bot in the test's own process, on a clock that the test moves."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from discord.gateway import GatewayRatelimiter

from bot.app import BlackjackBot
from bot.features.coach.service.coach import Coach
from tests.support.clocks import ManualClock
from tests.support.loopback.waiting import until

_LONGEST_STEP = 10  # the timer would take a much longer one for downtime


class WatchedClock(ManualClock):
    """It knows whether all whom it woke have finished, or gone back to sleep."""

    def __init__(self):
        super().__init__()
        self._sleepers_awake = set()

    @property
    def is_quiet(self):
        self._sleepers_awake = {task for task in self._sleepers_awake if not task.done()}
        return not self._sleepers_awake

    async def sleep(self, seconds):
        task = asyncio.current_task()
        self._sleepers_awake.discard(task)
        await super().sleep(seconds)
        self._sleepers_awake.add(task)


class WatchedBot(BlackjackBot):
    def __init__(self, casino):
        super().__init__(casino)
        self.received = 0

    async def on_interaction(self, interaction):
        self.received += 1
        await super().on_interaction(interaction)

    async def quiet(self):
        """Returns when it has done all that it can do before more time passes."""

        async def is_quiet():
            for _ in range(3):  # work passes from task to task in a turn or two of the loop
                await asyncio.sleep(0)
                if self.app.requests or self.app.work or not self.casino.clock.is_quiet:
                    return False
            return True

        await until(is_quiet)

    async def pass_time(self, seconds):
        clock = self.casino.clock
        # A test sees an answer before the bot does, and the guard on second taps starts only then.
        await until(lambda: not self.app.requests)
        while seconds > 0:
            clock.time += min(seconds, _LONGEST_STEP)
            seconds -= _LONGEST_STEP
            clock.wake()
            await self.quiet()


async def _never_block(_limiter):
    """discord.py limits what it sends to the gateway in a real minute, and our minutes fly."""


@asynccontextmanager
async def running(discord, casino):
    """Connected, for a casino with a `WatchedClock`. It grades nothing: that is slow."""
    casino[Coach].keep_grading = lambda shards: asyncio.sleep(0)
    with patch.object(GatewayRatelimiter, "block", _never_block):
        async with WatchedBot(casino) as bot:
            task = asyncio.create_task(bot.start(discord.token))
            await until(lambda: task.done() or (bot.is_ready() and bot.app.deck.is_ready))
            if task.done():
                task.result()
            yield bot
        await task
