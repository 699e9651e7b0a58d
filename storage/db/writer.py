"""The one write path. Changes that wait together share a transaction, and so a sync to disk.

On PostgreSQL each server has its own lock. While a server is busy, its changes keep their places
in the queue, and those of other servers pass them.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from contextvars import Context, copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, OperationalError

from domain.errors import Refusal
from storage.db.batch import Batch
from storage.db.engines import BUSY_SECONDS, try_begin_writing
from storage.db.errors import ServerBusy
from storage.db.mapper import Ref
from storage.db.runners import InLoop, InThread
from storage.db.unit_of_work import ExclusiveUnitOfWork, Sources, UnitOfWork

T = TypeVar("T")

_LARGEST_BATCH = 200  # The first change in a batch waits for the last.
_RETRY_SECONDS = 0.02
_MOST_HELD = 200  # This many changes may wait for one busy server.
_MOST_SIDE_WRITES = 4  # Each takes a connection from the pool.


class Scope(NamedTuple):
    """What a change will touch."""

    locks: tuple[int, ...] = ()  # No other transaction may change these servers meanwhile.
    prefetch: tuple[Ref[Any], ...] = ()  # Naming rows here only saves queries.
    receipt: Ref[bool] | None = None  # The change is made only if this row is new.


class Repeated(Refusal):
    """This request has had its effect already."""


@dataclass(slots=True, eq=False)
class _Job:
    change: Callable[[Any], Any]
    scope: Scope
    sources: Sources
    is_exclusive: bool
    done: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    arrived_at: float = field(default_factory=time.monotonic)
    context: Context = field(default_factory=copy_context)  # It holds the caller's language.
    result: Any = None
    error: Exception | None = None

    def answer(self, error: Exception | None) -> None:
        if self.done.cancelled():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(self.result)


class Writer:
    def __init__(self, runner: InThread | InLoop) -> None:
        self._runner = runner
        self.engine = runner.engine
        self.transactions = 0  # It counts those that have ended.
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._holds: dict[asyncio.Task[None], set[int]] = {}  # Each keeps some servers busy.
        self._side_writes = asyncio.Semaphore(_MOST_SIDE_WRITES)
        self._is_closing = False

    def submit(
        self, change: Callable[[Any], T], scope: Scope, sources: Sources, *, exclusive: bool
    ) -> asyncio.Future[T]:
        self._waiting.append(job := _Job(change, scope, sources, exclusive))
        self._wake()
        return job.done

    async def close(self) -> None:
        """Finish the changes that are under way. Those that wait for a busy server fail."""
        self._is_closing = True
        while self._task and (self._holds or not self._task.done()):
            await asyncio.wait([self._task, *self._holds])
        await self._runner.aclose()

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while jobs := self._next_batch():
            servers = set(jobs[0].scope.locks)
            if jobs[0].is_exclusive and len(servers) == 1 and self.engine.name != "sqlite":
                self._hold(servers, self._commit_aside(jobs))
            else:
                await self._commit(jobs)

    def _next_batch(self) -> list[_Job]:
        """Take the first jobs that can run, and fail those that can wait no longer."""
        busy, held = set[int]().union(*self._holds.values()), Counter[int]()
        ready, taken = [], set()
        for job in self._waiting:
            if not (needed := busy.intersection(job.scope.locks)):
                ready.append(job)
            elif (
                self._is_closing
                or time.monotonic() - job.arrived_at > BUSY_SECONDS
                or any(held[server_id] >= _MOST_HELD for server_id in needed)
            ):
                job.answer(ServerBusy(needed))
                taken.add(job)
            else:
                held.update(needed)
        sharing = takewhile(lambda job: not job.is_exclusive, ready[:_LARGEST_BATCH])
        taken.update(batch := list(sharing) or ready[:1])
        self._waiting = [job for job in self._waiting if job not in taken]
        return batch

    def _hold(self, server_ids: set[int], until: Coroutine[Any, Any, None]) -> None:
        def release(task: asyncio.Task[None]) -> None:
            del self._holds[task]
            self._wake()

        task = asyncio.create_task(until)
        self._holds[task] = server_ids
        task.add_done_callback(release)

    async def _commit_aside(self, jobs: list[_Job]) -> None:
        """One server's exclusive change may be long, so it runs beside the batches."""
        async with self._side_writes:
            await self._commit(jobs)

    async def _commit(self, jobs: list[_Job], *, is_retry: bool = False) -> None:
        """Answer each job, or put it back at the front of the queue."""
        try:
            busy = await self._runner.run(partial(_transact, jobs))
        except Exception as error:
            if isinstance(error, DBAPIError) and error.connection_invalidated and not is_retry:
                await self._commit(jobs, is_retry=True)  # Nothing was committed, so this is safe.
            elif len(jobs) == 1 or isinstance(error, OperationalError | OSError):
                for job in jobs:
                    job.answer(error)
            else:  # One job's bad row must not fail its neighbours, so each is tried by itself.
                self._waiting[:0] = [replace(job, is_exclusive=True) for job in jobs]
        else:
            for job in jobs:
                if busy.isdisjoint(job.scope.locks):
                    job.answer(job.error)
            if busy:
                self._waiting[:0] = [job for job in jobs if busy.intersection(job.scope.locks)]
                self._hold(busy, asyncio.sleep(_RETRY_SECONDS))
        self.transactions += 1


def _transact(jobs: list[_Job], connection: Connection) -> set[int]:
    """Return the servers that are busy. Their jobs are left out."""
    busy = try_begin_writing(connection, {each for job in jobs for each in job.scope.locks})
    _apply(connection, [job for job in jobs if busy.isdisjoint(job.scope.locks)])
    try:
        connection.commit()
    except Exception as error:
        # The transaction may still be open, so the pool must not hand it out again.
        connection.invalidate()
        for job in jobs:  # It may also have reached the disk, so it is never tried again.
            job.error = error
    return busy


def _apply(connection: Connection, jobs: list[_Job]) -> None:
    batch = Batch(connection)
    batch.fetch(ref for job in jobs for ref in (job.scope.receipt, *job.scope.prefetch) if ref)
    for job in jobs:
        unit = (ExclusiveUnitOfWork if job.is_exclusive else UnitOfWork)(batch, job.sources)
        try:
            if receipt := job.scope.receipt:
                if unit.get(receipt):
                    raise Repeated
                unit.put(receipt, True)
            job.result, job.error = job.context.run(job.change, unit), None
            unit.stage()
        except Exception as error:
            if job.is_exclusive or isinstance(error, DBAPIError):
                raise
            job.error = error
    batch.flush()
