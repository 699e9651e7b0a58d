"""Bounded and fair queues for slow jobs, which one worker runs one at a time."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple, ParamSpec, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from bot.ui.i18n import _
from domain.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")
NewWorker: TypeAlias = Callable[[], Executor]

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


class Limits(NamedTuple):
    jobs: int  # This many may wait or run at once.
    jobs_of_one_owner: int
    job_seconds: float


class SharedWorker:
    """Owners take turns, so a job waits for at most one job of each other owner."""

    def __init__(self, new_worker: NewWorker, idle_seconds: float) -> None:
        self._new_worker = new_worker
        self._idle_seconds = idle_seconds
        self._worker: Executor | None = None
        self._idle_timer: threading.Timer | None = None
        self._owner_locks = WeakValueDictionary[Hashable, asyncio.Lock]()
        self._worker_lock = asyncio.Lock()

    async def run(self, owner: Hashable, job: Callable[[], T], seconds: float) -> T:
        async with self._turn(owner):
            self._cancel_idle_timer()
            answer = asyncio.wrap_future(self._submit(job))
            try:
                return await asyncio.wait_for(answer, seconds)
            except TimeoutError:
                raise TookTooLong from None
            finally:
                if answer.cancelled():  # The worker is still busy with it, or is frozen.
                    self.stop()
                self._start_idle_timer()

    def stop(self) -> None:
        """End the worker, even if it is busy. The next job starts a new one."""
        self._cancel_idle_timer()
        if worker := self._worker:
            self._worker = None
            worker.shutdown(wait=False, cancel_futures=True)

    @asynccontextmanager
    async def _turn(self, owner: Hashable) -> AsyncIterator[None]:
        """A lock serves in order of arrival, and only an owner's first job waits for the worker."""
        owner_lock = self._owner_locks.setdefault(owner, asyncio.Lock())
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                    await held.enter_async_context(owner_lock)
                    await held.enter_async_context(self._worker_lock)
            except TimeoutError:
                raise QueueFull from None
            yield

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if self._worker:
            with suppress(BrokenExecutor):  # Its process has died.
                return self._worker.submit(job)
            self.stop()
        self._worker = self._new_worker()
        return self._worker.submit(job)

    def _start_idle_timer(self) -> None:
        """It is a thread, because the demo's simulated Discord waits for the loop's own timers."""

        def stop_if_idle() -> None:
            if not self._worker_lock.locked():
                self.stop()

        def ring() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(stop_if_idle)

        if self._worker:
            loop = asyncio.get_running_loop()
            self._idle_timer = threading.Timer(self._idle_seconds, ring)
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()


class WorkQueue:
    """The jobs of one kind."""

    def __init__(self, worker: SharedWorker, limits: Limits) -> None:
        self._worker = worker
        self._limits = limits
        self._owners: list[Hashable] = []  # It has an entry for each job.

    async def run(
        self, owner: Hashable, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The function, its arguments and its result must be fit for `pickle`."""
        owners, limits = self._owners, self._limits
        if len(owners) >= limits.jobs or owners.count(owner) >= limits.jobs_of_one_owner:
            raise QueueFull
        owners.append(owner)
        try:
            job = partial(function, *args, **kwargs)
            return await self._worker.run(owner, job, limits.job_seconds)
        finally:
            owners.remove(owner)
