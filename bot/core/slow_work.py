"""The queues for slow work. Each kind has its own worker, so that no kind waits for another."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeAlias

from bot.core.work_queue import Limits, WorkQueue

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
