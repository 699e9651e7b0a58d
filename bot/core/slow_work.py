"""The queues for slow work. Each kind has its own worker, so that no kind waits for another."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.core.service import Service
from bot.core.work_queue import Limits, WorkQueue
from bot.ui.i18n import in_current_language
from storage.db.database import Connection
from storage.db.standalone import standalone_read

P = ParamSpec("P")
T = TypeVar("T")
NewWorker: TypeAlias = Callable[[Limits], Executor]

# The workers for hints and grades stay, because they remember the odds of common hands.
HINTS = Limits(jobs=500, jobs_of_one_owner=100, job_seconds=10, idle_seconds=None, niceness=0)
GRADES = Limits(jobs=60, jobs_of_one_owner=50, job_seconds=120, idle_seconds=None)
STRATEGIES = Limits(jobs=20, jobs_of_one_owner=2, job_seconds=120, idle_seconds=1)
CHARTS = Limits(jobs=300, jobs_of_one_owner=50, job_seconds=30, idle_seconds=60)
FILES = Limits(jobs=20, jobs_of_one_owner=2, job_seconds=60, idle_seconds=5)


class Queues:
    def __init__(self, new_worker: NewWorker) -> None:
        self.hints = WorkQueue(new_worker, HINTS)
        self.grades = WorkQueue(new_worker, GRADES)  # It also works out tips.
        self.strategies = WorkQueue(new_worker, STRATEGIES)
        # It also reads for `/stats`, `/fair` and statements.
        self.charts = WorkQueue(new_worker, CHARTS)
        self.files = WorkQueue(new_worker, FILES)  # It serves exports, imports and Get my data.

    def stop(self) -> None:
        for queue in (self.hints, self.grades, self.strategies, self.charts, self.files):
            queue.stop_worker()


@dataclass
class QueuedService(Service):
    """A service with work that is too slow for the event loop."""

    queue: WorkQueue

    async def _read_in_worker(
        self,
        owner_id: int,
        query: Callable[Concatenate[Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Use this for a long read, since `Database.read` runs its Python on the event loop."""
        url = self.database.engine.url
        job = partial(standalone_read, url, query, *args, **kwargs)
        return await self.queue.run(owner_id, in_current_language(job))
