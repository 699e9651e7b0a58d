"""A bounded and fair queue for slow jobs, which a worker process runs one at a time."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import Executor, Future
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar

from bot.core.workers import Workers
from bot.ui.i18n import _
from domain.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_WAIT_SECONDS = 120


class QueueFull(Refusal):
    def __str__(self) -> str:
        return _("I am still working on earlier requests like that one. Try again in a minute.")


class TookTooLong(Refusal):
    def __str__(self) -> str:
        return _(
            "That took too long, so I stopped it. Try again later. If it keeps happening, ask the "
            "bot's host (see /privacy)."
        )


class Limits(NamedTuple):
    jobs: int  # This many may wait or run at once.
    jobs_of_one_owner: int
    job_seconds: float
    idle_seconds: float | None  # An idle worker ends after this long, to give its memory back.
    niceness: int = 10


def worker_process(limits: Limits) -> Executor:
    return Workers(niceness=limits.niceness, timeout=limits.job_seconds)


class WorkQueue:
    """Owners take turns, so a job waits for at most one job of each other owner."""

    def __init__(self, new_worker: Callable[[Limits], Executor], limits: Limits) -> None:
        self._new_worker = new_worker
        self._limits = limits
        self._worker: Executor | None = None
        self._idle_timer: threading.Timer | None = None
        self._jobs: Counter[Hashable] = Counter()
        self._owner_locks: dict[Hashable, asyncio.Lock] = {}
        self._worker_lock = asyncio.Lock()

    async def run(
        self, owner: Hashable, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The function, its arguments and its result must be fit for `pickle`."""
        async with self._turn(owner):
            self._cancel_idle_timer()
            try:
                return await asyncio.wrap_future(self._submit(partial(function, *args, **kwargs)))
            except TimeoutError:
                raise TookTooLong from None
            finally:
                self._start_idle_timer()

    def stop_worker(self) -> None:
        """End the worker, even if it is busy. The next job starts a new one."""
        self._cancel_idle_timer()
        if worker := self._worker:
            self._worker = None
            # A worker that hangs takes seconds to kill, which the event loop must not wait for.
            threading.Thread(target=partial(worker.shutdown, cancel_futures=True)).start()

    @asynccontextmanager
    async def _turn(self, owner: Hashable) -> AsyncIterator[None]:
        """A lock serves in order of arrival, and only an owner's first job waits for the worker."""
        jobs, limits = self._jobs, self._limits
        if jobs.total() >= limits.jobs or jobs[owner] >= limits.jobs_of_one_owner:
            raise QueueFull
        jobs[owner] += 1
        try:
            async with AsyncExitStack() as held:
                try:
                    async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                        owner_lock = self._owner_locks.setdefault(owner, asyncio.Lock())
                        await held.enter_async_context(owner_lock)
                        await held.enter_async_context(self._worker_lock)
                except TimeoutError:
                    raise QueueFull from None
                yield
        finally:
            jobs[owner] -= 1
            if not jobs[owner]:
                del jobs[owner], self._owner_locks[owner]

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if self._worker:
            with suppress(RuntimeError):  # A pool whose idle process was killed takes no more jobs.
                return self._worker.submit(job)
            self.stop_worker()
        self._worker = self._new_worker(self._limits)
        return self._worker.submit(job)

    def _start_idle_timer(self) -> None:
        """It is a thread, because the demo's simulated Discord waits for the loop's own timers."""

        def stop_if_idle() -> None:
            if not self._jobs:
                self.stop_worker()

        def ring() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(stop_if_idle)

        if self._worker and self._limits.idle_seconds is not None:
            loop = asyncio.get_running_loop()
            self._idle_timer = threading.Timer(self._limits.idle_seconds, ring)
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
