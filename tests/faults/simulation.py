"""One seeded run. The seed fixes each choice and each shoe, but not who wins a race."""

import asyncio
import logging
from collections import Counter
from contextlib import AsyncExitStack, contextmanager, nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from aiohttp.test_utils import RawTestServer

from bot.discord_ui import pacing
from tests.faults.crowd import Crowd
from tests.faults.errands import Errands, serve_balances
from tests.faults.life import close_the_books, life
from tests.faults.mishaps import BUSY_SECONDS, HARMLESS, MISHAPS
from tests.faults.trace import Trace
from tests.faults.witness import Witness
from tests.support.clocks import NEW_YEAR
from tests.support.loopback.in_process import WatchedClock
from tests.support.loopback.limits import RateLimits
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck
from tests.support.loopback.waiting import until
from tests.support.loopback.world import ids_dated_by

_STEPS_WITHOUT_PERMISSIONS = 8
_MOST_EXTRA_STEPS = 200
_SPEED = 50  # Discord's rate limits and latency pass this many times faster.


async def simulate(seed, wanted=()):
    """Each mishap comes three times. Gives a count of what happened.

    Races decide whether some rare things happen, so calm steps follow until each `wanted` one has.
    """
    run = Run(seed)
    with TemporaryDirectory() as folder, _hurried(), ids_dated_by(lambda: run.true_time):
        file = Path(folder, "casino.db")
        try:
            await run.play(file, wanted)
        except Exception as error:
            error.add_note(f"Seed {seed}, after these steps: {', '.join(run.story[-12:])}")
            error.add_note(f"Its trace and its database are in {run.trace.save(file)}")
            error.add_note(f"Run it again with: python -m tests.faults --seed {seed} --runs 1")
            raise
    return run.tally


class Run:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.clock = WatchedClock()
        self.true_time = NEW_YEAR
        self._latest_time = NEW_YEAR  # The clock can jump back from it.
        self.trace = Trace(self.clock)
        self.tally = Counter()
        self.story = []
        self.deliveries = []
        self.held_back = []
        self.life = None
        self.fault = lambda: None
        self._seeds = Random(self.rng.random())
        self._lives = AsyncExitStack()

    async def play(self, file, wanted):
        self.file = file
        limits = RateLimits(speed=_SPEED, now=lambda: self.true_time)
        async with (
            Loopback(shard_count=2, limits=limits) as self.discord,
            RawTestServer(serve_balances) as files,
            self._lives,
        ):
            add_deck(self.discord)
            self.discord.fault = lambda *_: (self.life and self.life.fault()) or self.fault()
            self.witness = Witness(self.discord, file, self.trace)
            self.discord.on_call = lambda method, path, _: self.trace.add("call", method, path)
            self.crowd = Crowd(self.discord, self.rng, players=12, servers=2)
            self._errands = Errands(self.crowd, files)
            plan = MISHAPS * 3 + [None] * len(MISHAPS)
            self.rng.shuffle(plan)
            with _no_bug_logged(self.trace):
                await self._start()
                for number, mishap in enumerate(plan):
                    if number % _STEPS_WITHOUT_PERMISSIONS == 0:
                        self._restore_permissions()
                    await self._step(mishap, Random(self._seeds.random()))
                self._restore_permissions()
                # A booking keeps its hour, which may now be days away.
                self.clock.jump(max(self._latest_time - self.clock.now(), 0))
                for _ in range(_MOST_EXTRA_STEPS):
                    if set(wanted) <= set(self.tally + self._count()):
                        break
                    await self._step(None, Random(self._seeds.random()))
                acts = self.crowd.acts
                await close_the_books(self.life.bot, self.witness, acts)
                self.tally.update(self._count())
                self.tally["interactions"] = len(acts)
                self.tally["answers of 429"] = limits.refused.total()

    def _count(self):
        counts = self.witness.count_play() + Counter(self.witness.count_transfers())
        return counts + Counter(calls=self.witness.count_calls().total())

    async def _start(self):
        self.life, seeds = None, Random(self._seeds.random())
        self.life = await self._lives.enter_async_context(
            life(self.discord, self.file, self.clock, lambda: seeds.randbytes(32))
        )

    async def _step(self, mishap, rng):
        # With dice of its own, one step's races do not change the next step's plan.
        self.rng = self.crowd.rng = rng
        self.story.append(mishap.__name__ if mishap else "calm")
        self.tally[self.story[-1]] += 1
        self.trace.add("step", self.story[-1])
        seconds = rng.choice((0.1, 0.5, 1, 1, 2, 4, 10))
        self.true_time += seconds
        self.deliveries = [*(self.crowd.act() for _ in range(rng.randint(3, 14))), *self.held_back]
        self.deliveries += self._errands.acts()
        self.held_back = []
        before = self.witness.live_rounds()
        async with mishap(self) if mishap else nullcontext():
            self.crowd.channels = list(filter(self.witness.is_open, self.crowd.channels))
            await self._deliver(seconds)
        self.fault = self.life.on_commit = lambda: None
        self._latest_time = max(self._latest_time, self.clock.now())
        self._check(mishap, before)
        if self.life.has_crashed:
            await self._lives.aclose()
            self.witness.excuse_strays()
            self.tally["crashes"] += 1
            self.clock.jump(downtime := rng.choice((1, 30, 600)))
            for channel in self.discord.channels.values() if downtime > 300 else ():
                channel.by_nonce.clear()  # Discord remembers a nonce for a few minutes.
            await self._start()

    async def _deliver(self, seconds):
        """The timer wakes at the same moment, so that presses race deadlines."""
        bot = self.life.bot
        expected = bot.received + len(self.deliveries)
        for act in self.deliveries:
            act.interaction.deliver()
            self.trace.add("sent", act)
        self.clock.time += seconds
        self.witness.note_sent(self.deliveries, self.clock.now())
        self.clock.wake()
        await until(lambda: bot.received >= expected)
        await bot.quiet()

    def _check(self, mishap, before):
        possible = [
            act
            for act in self.deliveries
            if self.witness.is_open(act.interaction.channel)
            and not (act.interaction.expired or (act.pressed and act.pressed.deleted))
        ]
        if not mishap or mishap in HARMLESS:
            self.witness.check_answered(possible)
        if not mishap:
            now = self.clock.now()
            self.tally["ignored taps"] += self.witness.check_ignored_were_second_taps(possible, now)
            self.witness.check_moves_counted(possible)
            self.witness.check_up_to_date(
                table
                for id, table in self.witness.live_rounds().items()
                if id not in before or before[id].table.version != table.table.version
            )

    def _restore_permissions(self):
        for channel in self.discord.channels.values():
            if channel.denied:
                self.witness.excuse_strays()
                self.discord.deny(channel)


def _shorter_after_errors(seconds):
    """discord.py waits whole seconds after a 5xx. Its waits for a rate limit are short already."""
    return asyncio.sleep(seconds / 500 if seconds >= 1 else seconds)


@contextmanager
def _hurried():
    """Shortens the waits that are in real seconds: for a lock, to defer, and after a 5xx."""
    quick = SimpleNamespace(**vars(asyncio) | {"sleep": _shorter_after_errors})
    with (
        patch("storage.db.engines.BUSY_SECONDS", BUSY_SECONDS),
        patch("bot.discord_ui.reply.DEFER_AFTER_SECONDS", 0.05),
        patch("bot.discord_ui.probe.PATIENCE_SECONDS", 0.15),
        patch.object(pacing, "CALLS_PER_SECOND", pacing.CALLS_PER_SECOND * _SPEED / 2),
        patch.object(pacing, "_PAUSE_AFTER_REFUSAL", 0),
        patch("discord.http.asyncio", quick),
        patch("discord.webhook.async_.asyncio", quick),
    ):
        yield


@contextmanager
def _no_bug_logged(trace):
    """The bot logs a traceback only for what it did not foresee."""
    with patch.object(logging.root, "handlers", [trace]):
        try:
            yield
        finally:
            if trace.tracebacks:
                raise AssertionError("The bot logged a traceback") from trace.tracebacks[0]
