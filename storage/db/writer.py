"""The one write path. Changes that wait together share a transaction, and so a sync to disk.

On PostgreSQL each server has its own lock. The changes of a server whose lock is taken are put
back and tried again in their order, while other servers go on. A change to several servers waits
for all of them, and holds up only those that are busy.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, OperationalError

from domain.errors import Refusal
from storage.db.batch import Batch
from storage.db.engines import BUSY_SECONDS
from storage.db.locks import ServerBusy, try_begin_writing
from storage.db.mapper import Ref
from storage.db.runners import InLoop, InThread
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork

T = TypeVar("T")

_LARGEST_BATCH = 200  # The first change in a batch waits for the last.
_RETRY_SECONDS = 0.02
_MOST_PUT_BACK = 200  # This many changes may wait for one busy server.
_MOST_SIDE_WRITES = 4  # Each takes a connection from the pool.


class Scope(NamedTuple):
    """What a change will touch."""

    locks: tuple[int, ...] = ()  # No other transaction may change these servers meanwhile.
    prefetch: tuple[Ref[Any], ...] = ()  # Naming rows here only saves queries.
    receipt: Ref[bool] | None = None  # The change is made only if this row is new.


class Repeated(Refusal):
    """This request has had its effect already."""


@dataclass(slots=True)
class _Job:
    change: Callable[[Any], Any]
    scope: Scope
    is_exclusive: bool
    done: asyncio.Future[Any]
    number: int = field(default_factory=count().__next__)  # It gives the order of arrival.
    arrived_at: float = field(default_factory=time.monotonic)
    context: Context = field(default_factory=copy_context)  # It holds the caller's language.
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, runner: InThread | InLoop) -> None:
        self._runner = runner
        self.engine = runner.engine
        self.transactions = 0  # It counts those that have ended.
        self._waiting: deque[_Job] = deque()
        self._task: asyncio.Task[None] | None = None
        self._put_back: list[_Job] = []
        self._busy: Counter[int] = Counter()  # It counts the jobs put back for each busy server.
        self._retry: asyncio.Task[None] | None = None
        self._side_writes: dict[int, asyncio.Task[None]] = {}  # The keys are servers' ids.
        self._is_closing = False

    def submit(
        self, change: Callable[[Any], T], scope: Scope, *, exclusive: bool
    ) -> asyncio.Future[T]:
        job = _Job(change, scope, exclusive, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._wake()
        return job.done

    async def close(self) -> None:
        """Finish the changes that are under way. Those of a busy server fail at their next try."""
        self._is_closing = True
        while tasks := [
            task
            for task in (self._task, self._retry, *self._side_writes.values())
            if task and not task.done()
        ]:
            await asyncio.wait(tasks)
        await self._runner.close()

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while True:
            if self._retry and self._retry.done():
                self._requeue()
            if not self._waiting:
                return
            jobs = [self._waiting.popleft()]
            while self._waiting and len(jobs) < _LARGEST_BATCH:
                if jobs[0].is_exclusive or self._waiting[0].is_exclusive:
                    break
                jobs.append(self._waiting.popleft())
            if (jobs := self._admit(jobs)) and not self._start_side_write(jobs[0]):
                await self._commit(jobs)

    def _admit(self, jobs: list[_Job]) -> list[_Job]:
        """Put back each job that would overtake an earlier one, and return the rest."""
        return self._put_back_busy(jobs, self._busy.keys() | self._side_writes.keys())

    def _put_back_busy(self, jobs: list[_Job], busy: set[int]) -> list[_Job]:
        """Put back the jobs that need one of these servers, and return the rest."""
        others = []
        for job in jobs:
            if not (needed := busy.intersection(job.scope.locks)):
                others.append(job)
            elif (
                self._is_closing
                or time.monotonic() - job.arrived_at > BUSY_SECONDS
                or any(self._busy[server_id] >= _MOST_PUT_BACK for server_id in needed)
            ):
                _fail([job], ServerBusy(needed))
            else:
                self._put_back.append(job)
                self._busy.update(needed)
        if self._put_back and not self._retry:
            self._retry = asyncio.create_task(asyncio.sleep(_RETRY_SECONDS))
            self._retry.add_done_callback(lambda _: self._wake())
        return others

    def _requeue(self) -> None:
        self._waiting = deque(sorted([*self._put_back, *self._waiting], key=lambda job: job.number))
        self._put_back, self._busy, self._retry = [], Counter(), None

    def _start_side_write(self, job: _Job) -> bool:
        """On PostgreSQL, one server's exclusive change runs beside the batches. It may be long."""

        async def write() -> None:
            try:
                await self._commit([job])
            finally:
                del self._side_writes[server_id]

        if self.engine.name == "sqlite" or not job.is_exclusive or len(job.scope.locks) != 1:
            return False
        (server_id,) = job.scope.locks
        if len(self._side_writes) < _MOST_SIDE_WRITES:
            self._side_writes[server_id] = asyncio.create_task(write())
        else:
            self._put_back_busy([job], {server_id})
        return True

    async def _commit(self, jobs: list[_Job], *, is_retry: bool = False) -> None:
        try:
            busy = await self._runner.run(partial(_transact, jobs))
        except _Unsure as unsure:
            _fail(jobs, unsure.__cause__)
        except Exception as error:
            if isinstance(error, DBAPIError) and error.connection_invalidated and not is_retry:
                await self._commit(jobs, is_retry=True)
            elif len(jobs) == 1 or isinstance(error, OperationalError | OSError):
                _fail(jobs, error)
            else:  # One job's bad row must not fail its neighbours.
                for job in jobs:
                    if self._admit([job]):
                        await self._commit([job])
        else:
            for job in self._put_back_busy(jobs, busy):
                if job.error:
                    _fail([job], job.error)
                elif not job.done.cancelled():
                    job.done.set_result(job.result)
        self.transactions += 1


class _Unsure(Exception):
    """A commit that failed may still have reached the disk, so it is never tried again."""


def _transact(jobs: list[_Job], connection: Connection) -> set[int]:
    """Return the servers that are busy. Their jobs are left out."""
    busy = try_begin_writing(connection, {each for job in jobs for each in job.scope.locks})
    _apply(connection, [job for job in jobs if busy.isdisjoint(job.scope.locks)])
    try:
        connection.commit()
    except Exception as error:
        # The transaction may still be open, so the pool must not hand it out again.
        connection.invalidate()
        raise _Unsure from error
    return busy


def _apply(connection: Connection, jobs: list[_Job]) -> None:
    batch = Batch(connection)
    batch.fetch(ref for job in jobs for ref in (job.scope.receipt, *job.scope.prefetch) if ref)
    for job in jobs:
        unit = ExclusiveUnitOfWork(batch) if job.is_exclusive else UnitOfWork(batch)
        try:
            _claim(unit, job.scope.receipt)
            job.result, job.error = job.context.run(job.change, unit), None
            unit.stage()
        except Exception as error:
            if job.is_exclusive or isinstance(error, DBAPIError):
                raise
            job.error = error
    batch.flush()


def _claim(unit: UnitOfWork, receipt: Ref[bool] | None) -> None:
    if receipt:
        if unit.get(receipt):
            raise Repeated
        unit.put(receipt, True)


def _fail(jobs: list[_Job], error: BaseException | None) -> None:
    assert error
    for job in jobs:
        if not job.done.cancelled():
            job.done.set_exception(error)
