"""Players who each play whole rounds at a table of their own, and what they measure."""

import asyncio
import gc
import re
import time
from dataclasses import dataclass
from random import Random
from statistics import quantiles
from typing import Any

import psutil

from bot.discord_ui.taps import DOUBLE_CLICK_SECONDS
from tests.support.loopback.interactions import DEFERRED_UPDATE, THINKING
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback

SERVERS = 20

_NEXT_IN_SAMPLES = {"deal": "Hit", "hit": "Stand", "stand": "Play again"}
_TOTAL = re.compile(r"[>`] (?:\d+ or )?(\d+)$", re.MULTILINE)
_WEAK_UPCARD = re.compile(r"shows [2-6]$", re.MULTILINE)


@dataclass
class Figures:
    rate: float  # presses a second
    cpu_ms: float  # for each press, in the bot's own process
    workers_ms: float
    p50_ms: float
    p99_ms: float
    memory_mb: float  # proportional set size, workers included
    deferred: int
    refused: int

    def __str__(self) -> str:
        return (
            f"{self.rate:5.0f} presses/s  {self.cpu_ms:.2f} + {self.workers_ms:.2f} ms CPU each  "
            f"p50 {self.p50_ms:6.1f} ms  p99 {self.p99_ms:6.1f} ms  {self.memory_mb:5.1f} MB  "
            f"{self.deferred} deferred  {self.refused} refused"
        )


class Crowd:
    """A press that gets no answer ends the run with an error."""

    def __init__(self, discord: Loopback, size: int) -> None:
        self.servers = servers = [discord.add_guild() for _ in range(SERVERS)]
        self._discord = discord
        self._seats = [
            (discord.add_user(f"Player {n}"), discord.add_channel(servers[n % SERVERS]))
            for n in range(size)
        ]
        self._random = Random(1)
        self._seconds: list[float] = []
        self._deferred = self._refused = 0
        self.samples: dict[str, Any] = {}  # a message of each kind, for the floor to repeat

    async def measure(self, bot: BotProcess, seconds: float, rate: float | None = None) -> Figures:
        """With no `rate`, each player presses again as soon as they have their answer."""
        pause = len(self._seats) / rate if rate else 0
        lead_in = max(pause, 2)
        end = time.perf_counter() + lead_in + seconds
        # This process is also the clock, so its own pauses would count as the bot's.
        gc.collect()
        gc.disable()
        playing = asyncio.gather(*(self._play(*seat, pause, end) for seat in self._seats))
        await asyncio.sleep(lead_in)
        self._seconds, self._deferred, self._refused = [], 0, 0
        started, cpu = time.perf_counter(), _cpu_seconds(bot)
        await playing
        gc.enable()
        presses, percentiles = len(self._seconds), quantiles(self._seconds, n=100)
        own, workers = (
            1000 * (b - a) / presses for a, b in zip(cpu, _cpu_seconds(bot), strict=True)
        )
        return Figures(
            rate=presses / (time.perf_counter() - started),
            cpu_ms=own,
            workers_ms=workers,
            p50_ms=1000 * percentiles[49],
            p99_ms=1000 * percentiles[98],
            memory_mb=sum(process.memory_full_info().pss for process in _processes(bot)) / 1e6,
            deferred=self._deferred,
            refused=self._refused,
        )

    async def _play(self, user: Any, channel: Any, pause: float, end: float) -> None:
        table, last, due = None, None, time.perf_counter() + self._random.uniform(0, pause)
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            if table is None:
                label, answer = "Play again", self._discord.slash(user, channel, "blackjack")
            else:
                label = _choice(table)
                if label == last:  # or it would be refused as a double click, which costs less
                    await asyncio.sleep(DOUBLE_CLICK_SECONDS)
                answer = self._discord.press(user, table, label)
            table, last = await self._see(answer, label), label
            due = max(due + pause * self._random.uniform(0.5, 1.5), time.perf_counter())

    async def _see(self, answer: Any, label: str) -> Any:
        shown = await answer.result()
        self._seconds.append(answer.seconds)
        self._deferred += answer.callback in (THINKING, DEFERRED_UPDATE)
        if shown.ephemeral:
            self._refused += answer.callback != THINKING
            return None
        # The floor's players must come round again: a deal, one hit, and a stand.
        kind = "deal" if label == "Play again" else label.lower()
        if _choice(shown) == _NEXT_IN_SAMPLES.get(kind):
            self.samples[kind] = shown.payload["components"]
        return shown


def _choice(table: Any) -> str:
    """Play by the usual rule of thumb. It never splits, so some hands earn a tip."""
    for label in ("No insurance", "Play again"):
        if label in table.buttons:
            return label
    total, is_dealer_weak = int(_TOTAL.findall(table.text)[-1]), _WEAK_UPCARD.search(table.text)
    if total in (10, 11) and is_dealer_weak and "Double" in table.buttons:
        return "Double"
    return "Hit" if total < (12 if is_dealer_weak else 17) else "Stand"


def _processes(bot: BotProcess) -> list[psutil.Process]:
    process = psutil.Process(bot.pid)
    return [process, *process.children(recursive=True)]


def _cpu_seconds(bot: BotProcess) -> tuple[float, float]:
    """Of the bot, and of its workers, those that have ended included."""
    own, *workers = (process.cpu_times() for process in _processes(bot))
    return sum(own[:2]), sum(own[2:4]) + sum(sum(worker[:2]) for worker in workers)
