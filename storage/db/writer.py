"""The one write path. Changes that wait together share a transaction, and so a sync to disk."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine

from storage.db.batch import Batch
from storage.db.engines import begin_writing
from storage.db.mapper import Ref
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork

T = TypeVar("T")

# The event loop waits while a batch's changes run.
_LARGEST_BATCH = 200


class Scope(NamedTuple):
    """What a change will touch."""

    locks: tuple[
        int, ...
    ] = ()  # The ids of the servers that no other process may change meanwhile.
    prefetch: tuple[Ref[Any], ...] = ()  # Naming rows here only saves queries.


@dataclass(slots=True)
class _Job:
    change: Callable[[Any], Any]
    scope: Scope
    is_exclusive: bool
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._waiting: deque[_Job] = deque()
        self._task: asyncio.Task[None] | None = None

    def submit(
        self, change: Callable[[Any], T], scope: Scope, *, exclusive: bool
    ) -> asyncio.Future[T]:
        job = _Job(change, scope, exclusive, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return job.done

    async def drain(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def _work(self) -> None:
        while self._waiting:
            jobs = [self._waiting.popleft()]
            while self._waiting and len(jobs) < _LARGEST_BATCH:
                if jobs[0].is_exclusive or self._waiting[0].is_exclusive:
                    break
                jobs.append(self._waiting.popleft())
            await self._commit(jobs)

    async def _commit(self, jobs: list[_Job], *, is_retry: bool = False) -> None:
        try:
            async with self._engine.connect() as connection:
                await connection.run_sync(_apply, jobs)
                try:
                    await connection.commit()
                except Exception as error:
                    # The transaction may still be open, so the pool must not hand it out again.
                    await connection.invalidate()
                    raise _Unsure from error
        except _Unsure as unsure:
            _fail(jobs, unsure.__cause__)
        except Exception as error:
            if isinstance(error, DBAPIError) and error.connection_invalidated and not is_retry:
                await self._commit(jobs, is_retry=True)
            elif len(jobs) == 1 or isinstance(error, OperationalError | OSError):
                _fail(jobs, error)
            else:  # one job's bad row must not fail its neighbours
                for job in jobs:
                    await self._commit([job])
        else:
            for job in jobs:
                if job.error:
                    _fail([job], job.error)
                elif not job.done.cancelled():
                    job.done.set_result(job.result)


class _Unsure(Exception):
    """A commit that failed may still have reached the disk, so it is never tried again."""


def _apply(connection: Connection, jobs: list[_Job]) -> None:
    begin_writing(connection, [server for job in jobs for server in job.scope.locks])
    batch = Batch(connection)
    batch.fetch(ref for job in jobs for ref in job.scope.prefetch)
    for job in jobs:
        unit = ExclusiveUnitOfWork(batch) if job.is_exclusive else UnitOfWork(batch)
        try:
            job.result, job.error = job.change(unit), None
            unit.stage()
        except Exception as error:
            if job.is_exclusive or isinstance(error, DBAPIError):
                raise
            job.error = error
    batch.flush()


def _fail(jobs: list[_Job], error: BaseException | None) -> None:
    assert error
    for job in jobs:
        if not job.done.cancelled():
            job.done.set_exception(error)
