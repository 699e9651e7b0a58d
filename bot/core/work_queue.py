"""Bounded and fair queues for slow jobs, which one worker runs one at a time."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import ParamSpec, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from bot.ui.i18n import _
from domain.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")
NewWorker: TypeAlias = Callable[[], Executor]

IDLE_SECONDS = 10  # An idle worker ends after this long, to give its memory back.
_LONGEST_WAIT_SECONDS = 120


class NotDone(Refusal):
    """The job was given up for lack of time or room. This says nothing about its input."""


class QueueFull(NotDone):
    def __str__(self) -> str:
        return _("I am still working on earlier requests like that one. Try again in a minute.")


class TookTooLong(NotDone):
    def __str__(self) -> str:
        return _(
            "That took too long, so I stopped it. Try again later. If it keeps happening, ask the "
            "bot's host (see /privacy)."
        )


class SharedWorker:
    """Owners take turns, so a job waits for at most one job of each other owner."""

    def __init__(self, new_worker: NewWorker) -> None:
        self._new_worker = new_worker
        self._worker: Executor | None = None
        self._idle_timer: threading.Timer | None = None
        self._owner_locks = WeakValueDictionary[Hashable, asyncio.Lock]()
        self._worker_lock = asyncio.Lock()

    async def run(self, owner: Hashable, job: Callable[[], T], seconds: float) -> T:
        """A lock serves in order of arrival, and only an owner's first job waits for the worker."""
        owner_lock = self._owner_locks.setdefault(owner, asyncio.Lock())
        try:
            async with (
                asyncio.timeout(_LONGEST_WAIT_SECONDS) as wait,
                owner_lock,
                self._worker_lock,
            ):
                wait.reschedule(None)
                return await self._run(job, seconds)
        except TimeoutError:
            raise QueueFull from None

    def stop(self) -> None:
        """End the worker, even if it is busy. The next job starts a new one."""
        if self._idle_timer:
            self._idle_timer.cancel()
        worker, self._worker = self._worker, None
        if worker:
            worker.shutdown(wait=False, cancel_futures=True)

    async def _run(self, job: Callable[[], T], seconds: float) -> T:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer.join()  # It may be stopping the worker just now.
        answer = asyncio.wrap_future(self._submit(job))
        try:
            return await asyncio.wait_for(answer, seconds)
        except TimeoutError:
            raise TookTooLong from None
        finally:
            if answer.cancelled():  # The worker is still busy with it, or is frozen.
                self.stop()
            # It is a thread, because the demo's simulated Discord waits for the loop's own timers.
            self._idle_timer = threading.Timer(IDLE_SECONDS, self.stop)
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if self._worker:
            with suppress(BrokenExecutor):  # Its process has died.
                return self._worker.submit(job)
            self.stop()
        self._worker = self._new_worker()
        return self._worker.submit(job)


@dataclass(eq=False)
class WorkQueue:
    """The jobs of one kind."""

    worker: SharedWorker
    jobs: int  # This many may wait or run at once.
    jobs_of_one_owner: int
    job_seconds: float
    _owners: list[Hashable] = field(default_factory=list)  # It has an entry for each job.

    async def run(
        self, owner: Hashable, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The function, its arguments and its result must be fit for `pickle`."""
        if len(self._owners) >= self.jobs or self._owners.count(owner) >= self.jobs_of_one_owner:
            raise QueueFull
        self._owners.append(owner)
        try:
            job = partial(function, *args, **kwargs)
            return await self.worker.run(owner, job, self.job_seconds)
        finally:
            self._owners.remove(owner)


class Queues(SharedWorker):
    """The kinds of slow work, which share one worker."""

    def __init__(self, new_worker: NewWorker) -> None:
        super().__init__(new_worker)
        self.grades = WorkQueue(self, jobs=60, jobs_of_one_owner=50, job_seconds=120)
        self.strategies = WorkQueue(self, jobs=20, jobs_of_one_owner=2, job_seconds=120)
        # It also reads `/stats`, `/fair` and statements.
        self.charts = WorkQueue(self, jobs=300, jobs_of_one_owner=50, job_seconds=30)
        # It serves exports, imports and Get my data.
        self.files = WorkQueue(self, jobs=20, jobs_of_one_owner=2, job_seconds=60)
