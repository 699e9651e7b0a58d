"""The long-lived objects that handlers use, and that each feature's `setup` adds to."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeAlias

import discord

from bot.core.casino import Casino, Registry
from bot.core.timer import Schedule
from bot.core.uptime import Uptime
from bot.discord_ui.command_links import CommandLinks
from bot.discord_ui.emojis import EmojiDeck
from bot.discord_ui.probe import Probe
from bot.discord_ui.rate_limiter import RateLimiter
from bot.discord_ui.taps import TapGuard
from storage.shards import Shards

log = logging.getLogger(__name__)

Watcher: TypeAlias = Callable[[discord.Guild], Awaitable[None]]

_BUSY_TASKS = 25


class TaskSet:
    """Tasks under way, so that the bot can let them end before it stops."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._tasks)

    def start(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._keep(task := asyncio.create_task(job))
        return task

    def adopt_current(self) -> None:
        if task := asyncio.current_task():
            self._keep(task)

    async def finish(self, patience: float) -> None:
        if self._tasks and patience:
            await asyncio.wait(self._tasks, timeout=patience)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _keep(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A task failed", exc_info=error)


class App(Registry):
    """`app[Kind]` is a feature's own object of that class."""

    def __init__(self, client: "AppClient", casino: Casino, shards: Shards, contact: str) -> None:
        super().__init__()
        self.client = client
        self.casino = casino
        self.shards = shards
        self.contact = contact  # It says how players can reach the host.
        probe = Probe(client)
        self.uptime = Uptime(casino.clock, probe.gateway_answers, probe.call_api)
        self.deck = EmojiDeck()
        self.taps = TapGuard(casino.clock)
        self.links = CommandLinks()
        self.rate_limiter = RateLimiter()
        # It takes each request's outcome and seconds, and whether its answer was deferred.
        self.on_served: Callable[[str, float, bool], None] | None = None
        # A stop waits for the first two, and cancels the third.
        self.requests = TaskSet()
        self.work = TaskSet()
        self.background = TaskSet()
        self.schedules: list[Schedule[Any]] = []  # The timer serves these.
        self.loops: list[Callable[[], Coroutine[Any, Any, None]]] = []  # They start at the login.
        # These are called when a server's channels become known, or one of them is deleted.
        self.channel_watchers: list[Watcher] = []
        self.join_watchers: list[Watcher] = []

    @property
    def is_busy(self) -> bool:
        return len(self.requests) + len(self.work) > _BUSY_TASKS


class AppClient(discord.AutoShardedClient):
    """All that a handler knows of the client that an interaction came through."""

    app: App
