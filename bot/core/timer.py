"""The one task that serves all scheduled work."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from bot.core.clock import Clock
from bot.core.uptime import Uptime
from domain.economy.accounts import HOUR
from domain.table.round import Downtime
from storage import cleanup
from storage.db.database import Connection, Database
from storage.db.errors import DatabaseProblem, RejectedRow, ServerBusy
from storage.shards import Due, FindDue

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)

_BEAT_SECONDS = 1
_POLL_SECONDS = 20  # Work that another process stores is noticed within this time.
_JOBS_AT_ONCE = 50  # A press may share a transaction with this many, and so wait for them.
_PATIENCE_SECONDS = 2  # A slower job goes on in the background, so that it holds up no other.
_STALL_SECONDS = 15  # A longer gap between beats means that no player could have acted.
_QUARANTINE_SECONDS = 300
_BUSY_SERVER_SECONDS = 5
_CLEANUP_SECONDS = HOUR / 12
# Clocks that are renewed together would run out together, and Discord limits the rate of edits.
_RENEWALS_PER_SECOND = 25


class Schedule(NamedTuple, Generic[Key]):
    """One kind of work, which is stored with its due time by the change that causes it.

    `serve` must move or clear that time, and must be harmless if it runs twice or too early.
    """

    find_due: FindDue[Key]
    serve: Callable[[Key, Downtime], Awaitable[None]]
    most_per_beat: int | None = None  # A backlog of slow jobs must not hold up other schedules.


_JobId: TypeAlias = tuple[Schedule[Any], Hashable]  # Two schedules may use the same keys.


class Timer:
    """The timer serves a shard only while that shard's players can reach the bot."""

    def __init__(
        self, database: Database, clock: Clock, uptime: Uptime, schedules: Sequence[Schedule[Any]]
    ) -> None:
        self._database = database
        self._clock = clock
        self._uptime = uptime
        self._schedules = schedules
        self._running: dict[_JobId, asyncio.Task[None]] = {}
        self._quarantined: dict[_JobId, float] = {}  # Each job is left alone until that time.
        self._problem: DatabaseProblem | None = None
        self._latest = self.beat_at = clock.now()
        self._cleaned_at = 0.0
        self._next_due = math.inf
        self._state_at_read: object = None

    async def run(self) -> None:
        while True:
            await self._clock.sleep(_BEAT_SECONDS)
            try:
                await self.beat()
            except DatabaseProblem as problem:
                log.error("Deadlines must wait for the database: %s", problem)
            except Exception:
                log.exception("The timer missed a beat")

    async def beat(self) -> None:
        now = self._clock.now()
        self._latest = max(self._latest, now, self._uptime.latest_waking)
        if now < self._latest or now - self.beat_at > _STALL_SECONDS:
            self._uptime.restart()
        self._quarantined = {
            job_id: until
            for job_id, until in self._quarantined.items()
            if 0 < until - now <= _QUARANTINE_SECONDS
        }
        if now < self._latest - _STALL_SECONDS and self._uptime.shards.ids:
            await self._revisit_all()
            self._latest = now
        if await self._has_work(now):
            for schedule in self._schedules:
                await self._serve_due(schedule, now)
        if abs(now - self._cleaned_at) >= _CLEANUP_SECONDS:
            await self._clean_up(now)
        self.beat_at = self._clock.now()

    async def _has_work(self, now: float) -> bool:
        """Read the next due time again only if it may have changed, so that idling is cheap."""

        def next_due(connection: Connection) -> float:
            until = now + _POLL_SECONDS
            firsts = (each.find_due(connection, until, shards, 1) for each in self._schedules)
            return min((job.time for first in firsts for job in first), default=math.inf)

        shards = self._uptime.shards
        state = (self._database.writer.transactions, shards, now // _POLL_SECONDS)
        if state != self._state_at_read:
            self._next_due, self._state_at_read = await self._database.read(next_due), state
        return self._next_due <= now

    async def _revisit_all(self) -> None:
        """The clock was set back, so any due time may now lie too far ahead."""
        for schedule in self._schedules:
            jobs = await self._database.read(schedule.find_due, math.inf, self._uptime.shards, None)
            for start in range(0, len(jobs), _JOBS_AT_ONCE):
                await self._serve(schedule, jobs[start : start + _JOBS_AT_ONCE], start)

    async def _serve_due(self, schedule: Schedule[Any], now: float) -> None:
        served, shards = 0, self._uptime.shards
        while shards.ids:
            held = self._running.keys() | self._quarantined.keys()
            limit = _JOBS_AT_ONCE + len(held)
            found = await self._database.read(schedule.find_due, now, shards, limit)
            jobs = [job for job in found if (schedule, job.key) not in held][:_JOBS_AT_ONCE]
            jobs = jobs[: schedule.most_per_beat]
            if silent := await self._silent_shards(jobs):
                shards = shards._replace(ids=tuple(set(shards.ids) - silent))
                continue
            await self._serve(schedule, jobs, served)
            if len(jobs) < _JOBS_AT_ONCE:
                return
            served += len(jobs)
            self.beat_at = self._clock.now()

    async def _silent_shards(self, jobs: list[Due[Any]]) -> set[int]:
        """Return the shards on which a press that was made in time may not have arrived.

        While calls fail, harmless work waits too, so that it does not use up its tries.
        """
        jobs = [job for job in jobs if not job.is_harmless or self._uptime.calls_fail]
        latest = {self._uptime.shard_of(job.server_id): job.time for job in jobs}
        were_heard = await asyncio.gather(*map(self._uptime.confirm, latest, latest.values()))
        return {shard for shard, was_heard in zip(latest, were_heard, strict=True) if not was_heard}

    async def _serve(self, schedule: Schedule[Any], jobs: list[Due[Any]], first: int) -> None:
        tasks = {
            (schedule, job.key): asyncio.create_task(self._serve_one(schedule, job, number))
            for number, job in enumerate(jobs, first)
            if (schedule, job.key) not in self._running
        }
        self._running |= tasks
        if tasks:
            await asyncio.wait(tasks.values(), timeout=_PATIENCE_SECONDS)
        problem, self._problem = self._problem, None
        if problem:
            raise problem

    async def _serve_one(self, schedule: Schedule[Any], job: Due[Any], number: int) -> None:
        awake_since = self._uptime.awake_since(job.server_id, job.key)
        downtime = Downtime(awake_since, number // _RENEWALS_PER_SECOND)
        job_id = (schedule, job.key)
        try:
            await schedule.serve(job.key, downtime)
        except ServerBusy as busy:
            log.warning("The work for %s must wait: %s", job.key, busy)
            self._uptime.interrupt(job.server_id)
            self._quarantined[job_id] = self._clock.now() + _BUSY_SERVER_SECONDS
        except Exception as error:
            if isinstance(error, DatabaseProblem) and not isinstance(error, RejectedRow):
                self._uptime.interrupt(job.server_id)
                self._problem = error  # No other job would do better, so the beat ends.
            else:
                log.exception("The work for %s is set aside for now", job.key)
                self._quarantined[job_id] = self._clock.now() + _QUARANTINE_SECONDS
        finally:
            del self._running[job_id]

    async def _clean_up(self, now: float) -> None:
        self._cleaned_at = now
        if await self._database.write_exclusively(lambda unit: unit.execute(cleanup.clean_up, now)):
            self._cleaned_at = 0  # More is left for the next beat.
