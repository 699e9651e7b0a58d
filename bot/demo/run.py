"""The real bot in simcord's imitation of Discord, served to a browser on this machine."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import SetupError

from bot.app import BlackjackBot
from bot.core.clock import Clock
from bot.demo.computers import DemoTournaments
from bot.demo.page import Assets, LivePage
from bot.demo.server import Server
from bot.discord_ui import emojis, undocumented
from bot.features.coach.service.coach import Coach
from bot.features.tournaments.commands.messages import TournamentMessages
from bot.features.tournaments.service.tournaments import Tournaments
from bot.hosting.opening import throwaway_casino
from bot.hosting.signals import until_stopped
from storage.shards import Shards

_TICK_SECONDS = 0.1
_PATIENCE_SECONDS = 120  # simcord answers the page only when the bot has finished.
_WELCOME = """\
Open this address in a browser:

    {url}

The page is a simulation of Discord, on this machine. The bot is the real one.
Press Deal, or type /blackjack, press Enter, then Send.
/tournament starts a short one against four computer players, and you can /duel any of them.
"Viewing as" switches people. Carmen reads Spanish, and Manager has /casino and /moderate.
Deadlines are real, but this page redraws a countdown only when the table changes.
Nothing is saved. Press Ctrl-C to stop."""


class CannotListen(Exception):
    pass


class _SimulatedClock(Clock):
    """simcord's time stands still unless it is moved, and no sleeper wakes by itself."""

    env: simcord.Env | None = None

    def __init__(self) -> None:
        self._alarms: dict[asyncio.Task[object] | None, tuple[float, asyncio.Event]] = {}

    def now(self) -> float:
        return self.env.now().timestamp() if self.env else 0

    async def sleep(self, seconds: float) -> None:
        assert self.env
        alarm = asyncio.Event()
        self._alarms[asyncio.current_task()] = (self.now() + seconds, alarm)
        await self.env.external_wait(alarm.wait(), reason="the demo's clock")

    def advance(self, seconds: float) -> None:
        assert self.env
        # During `env.advance_time`, simcord would refuse the page's presses.
        self.env.backend.advance_clock(seconds)
        for due, alarm in self._alarms.values():
            if due <= self.now():
                alarm.set()


class _BackgroundCoach(Coach):
    """A coach for which simcord does not wait, since grading could hold up a press for seconds."""

    env: simcord.Env

    async def grade_waiting(self, shards: Shards) -> None:
        await self.env.external_wait(super().grade_waiting(shards), reason="grading")


async def run_demo(port: int) -> None:
    await until_stopped(_run(port))
    print("The demo has ended.")


@asynccontextmanager
async def simulation(env: simcord.Env) -> AsyncIterator[Assets]:
    """Start the bot with its deck in place, and yield the images that the page needs."""
    env.backend.bot_user.name = "Blackjack"
    assets = {}
    # The bot would upload these itself, but simcord allows a start only five seconds.
    for card, name in emojis.NAMES.items():
        emoji = env.backend.create_application_emoji(name)
        assets[f"{CDN_BASE}/emojis/{emoji.id}.png"] = (f"{name}.png", await emojis.draw_emoji(card))
    await env.start()
    try:
        yield assets
    finally:
        await env.shutdown()


async def _run(port: int) -> None:
    undocumented.hide_voice_warnings()
    clock = _SimulatedClock()
    async with AsyncExitStack() as stack:
        casino = await stack.enter_async_context(throwaway_casino(clock))
        coach = casino[Coach] = _BackgroundCoach(casino)
        tournaments = casino[Tournaments] = DemoTournaments(casino)
        bot = BlackjackBot(casino)
        tournaments.post = bot.app[TournamentMessages].catch_up
        env = simcord.Env(bot, shard_count=1, settle_timeout=_PATIENCE_SECONDS)
        clock.env = coach.env = env
        assets = await stack.enter_async_context(simulation(env))
        server = Server(env, bot)
        tournaments.computers = {each.id: each for each in server.computers}
        await server.open()
        page = LivePage(env, server, assets, port)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise CannotListen(
                f"Port {port} is in use, or not allowed. Leave out --port to get a free one."
            ) from None
        print(_WELCOME.format(url=page.url), flush=True)
        closed, then = asyncio.create_task(page.wait_closed()), time.monotonic()
        while not closed.done():
            if not bot.app.work:
                page.catch_up()
            now = time.monotonic()
            clock.advance(now - then)
            page.capture_time, then = env.now(), now  # Countdowns start from this.
            await asyncio.wait([closed], timeout=_TICK_SECONDS)
