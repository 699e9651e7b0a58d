"""Players who each play whole rounds at a table of their own, and what they measure."""

import asyncio
import gc
import re
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from statistics import quantiles
from typing import Any

import psutil

from benchmarks.small_host import megabytes
from bot.discord_ui.taps import SECOND_TAP_SECONDS
from tests.support.loopback.interactions import DEFERRED_UPDATE, THINKING
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import cards_of, is_frame

SERVERS = 20

_REST_SECONDS = SECOND_TAP_SECONDS + 0.25  # The bot's second starts when it learns of its answer.
_LEAD_IN_SECONDS = 3
_DEFERRED_SECONDS = 5  # A press that shows nothing for this long after a defer was ignored.
_NEXT_IN_SAMPLES = {"deal": "Hit", "hit": "Stand", "stand": "Play again"}
_TOTAL = re.compile(r"[>`] (?:\d+ or )?(\d+)$", re.MULTILINE)


@dataclass
class Figures:
    rate: float  # presses a second
    cpu_ms: float  # for each press, in the bot's own process
    workers_ms: float
    p50_ms: float
    p99_ms: float
    memory_mb: float  # proportional set size, workers included
    edits: float  # for each press, besides its answer
    deferred: int
    refused: int
    ignored: int  # These count as no press.

    def __str__(self) -> str:
        return (
            f"{self.rate:5.0f} presses/s  {self.cpu_ms:.2f} + {self.workers_ms:.2f} ms CPU each  "
            f"p50 {self.p50_ms:6.1f} ms  p99 {self.p99_ms:6.1f} ms  {self.memory_mb:5.1f} MB  "
            f"{1 + self.edits:.2f} calls each  "
            f"{self.deferred} deferred  {self.refused} refused  {self.ignored} ignored"
        )


@dataclass
class _Player:
    user: Any
    channel: Any
    table: Any = None
    last_pressed: str = ""


class Crowd:
    """It keeps `at_once` presses on their way. One that gets no answer ends the run with an error.

    Each player rests after an answer, so that the bot takes their next press for no second tap.
    When all are resting a new one joins, so there are always enough to keep the bot busy.
    """

    def __init__(self, discord: Loopback, at_once: int) -> None:
        self.servers = [discord.add_guild() for _ in range(SERVERS)]
        self.samples: dict[str, Any] = {}  # a message of each kind, for the floor to repeat
        self._discord = discord
        self.at_once = at_once
        self._size = 0
        self._ready: deque[_Player] = deque()
        self._random = Random(1)
        self._seconds: list[float] = []
        self._counts: Counter[str] = Counter()

    async def measure(self, bot: BotProcess, seconds: float, rate: float | None = None) -> Figures:
        """With no `rate`, each answer is followed at once by somebody's press."""
        pause = self.at_once / rate if rate else 0
        lead_in = max(pause, _LEAD_IN_SECONDS)
        end = time.perf_counter() + lead_in + seconds
        self._discord.on_call = self._count_call
        # This process is also the clock, so its own pauses would count as the bot's.
        gc.collect()
        gc.disable()
        playing = asyncio.gather(*(self._keep_pressing(pause, end) for _ in range(self.at_once)))
        await asyncio.sleep(lead_in)
        self._seconds, self._counts = [], Counter()
        started, cpu = time.perf_counter(), cpu_seconds(bot)
        await asyncio.sleep(seconds)
        presses, percentiles = len(self._seconds), quantiles(self._seconds, n=100)
        own, workers = (
            1000 * (b - a) / presses for a, b in zip(cpu, cpu_seconds(bot), strict=True)
        )
        figures = Figures(
            rate=presses / (time.perf_counter() - started),
            cpu_ms=own,
            workers_ms=workers,
            p50_ms=1000 * percentiles[49],
            p99_ms=1000 * percentiles[98],
            memory_mb=megabytes(bot),
            edits=self._counts["edits"] / presses,
            deferred=self._counts["deferred"],
            refused=self._counts["refused"],
            ignored=self._counts["ignored"],
        )
        await playing
        await asyncio.sleep(_REST_SECONDS)  # The last frames end.
        gc.enable()
        return figures

    def _count_call(self, method: str, _path: str, _body: object) -> None:
        self._counts["edits"] += method == "PATCH"

    async def _keep_pressing(self, pause: float, end: float) -> None:
        due = time.perf_counter() + self._random.uniform(0, pause)
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            player = self._ready.popleft() if self._ready else self._add_player()
            if not (player.table and is_frame(player.table)):
                await self._see(player, await self._press(player))
                due = max(due + pause * self._random.uniform(0.5, 1.5), time.perf_counter())
            asyncio.get_running_loop().call_later(_REST_SECONDS, self._ready.append, player)

    def _add_player(self) -> _Player:
        self._size += 1
        channel = self._discord.add_channel(self.servers[self._size % SERVERS])
        return _Player(self._discord.add_user(f"Player {self._size}"), channel)

    def _press(self, player: _Player) -> Any:
        if player.table is None:
            player.last_pressed = "Play again"
            return self._discord.slash(player.user, player.channel, "blackjack")
        label = _choice(player.table)
        # The floor's players must come round again: a deal, one hit, and a stand.
        kind = "deal" if player.last_pressed == "Play again" else player.last_pressed.lower()
        if label == _NEXT_IN_SAMPLES.get(kind):
            self.samples[kind] = player.table.payload["components"]
        player.last_pressed = label
        return self._discord.press(player.user, player.table, label)

    async def _see(self, player: _Player, answer: Any) -> None:
        """An ignored tap and a defer have the same first answer, but only a defer has a second."""
        is_deferred = answer.callback in (THINKING, DEFERRED_UPDATE)
        if is_deferred:
            with suppress(TimeoutError):
                await asyncio.wait_for(answer.result(), _DEFERRED_SECONDS)
        if answer.reply is None:
            self._counts["ignored"] += 1
            return
        self._seconds.append(answer.seconds)
        self._counts["deferred"] += is_deferred
        self._counts["refused"] += answer.reply.ephemeral and answer.callback != THINKING
        player.table = None if answer.reply.ephemeral else answer.reply.live


def _choice(table: Any) -> str:
    """Play by the usual rule of thumb. It never splits, so some hands earn a tip."""
    for label in ("No insurance", "No thanks", "Play again"):
        if label in table.buttons:
            return label
    total = int(_TOTAL.findall(table.text)[-1])
    is_dealer_weak = cards_of(table)["Dealer"][0][0] in "23456"
    if total in (10, 11) and is_dealer_weak and "Double" in table.buttons:
        return "Double"
    return "Hit" if total < (12 if is_dealer_weak else 17) else "Stand"


def cpu_seconds(bot: BotProcess) -> tuple[float, float]:
    """Of the bot, and of its workers, those that have ended included."""
    main = psutil.Process(bot.pid)
    own, *workers = (process.cpu_times() for process in (main, *main.children()))
    return sum(own[:2]), sum(own[2:4]) + sum(sum(worker[:2]) for worker in workers)
