"""The kinds of slow work. Each has its own limits, and all but backups share one worker."""

from bot.core.work_queue import Limits, NewWorker, SharedWorker, WorkQueue

IDLE_SECONDS = 10  # An idle worker ends after this long, to give its memory back.

GRADES = Limits(jobs=60, jobs_of_one_owner=50, job_seconds=120)
STRATEGIES = Limits(jobs=20, jobs_of_one_owner=2, job_seconds=120)
CHARTS = Limits(jobs=300, jobs_of_one_owner=50, job_seconds=30)
FILES = Limits(jobs=20, jobs_of_one_owner=2, job_seconds=60)
BACKUPS = Limits(jobs=1, jobs_of_one_owner=1, job_seconds=3600)


class Queues:
    def __init__(self, new_worker: NewWorker) -> None:
        self._worker = worker = SharedWorker(new_worker, IDLE_SECONDS)
        self.grades = WorkQueue(worker, GRADES)
        self.strategies = WorkQueue(worker, STRATEGIES)
        self.charts = WorkQueue(worker, CHARTS)  # It also reads `/stats`, `/fair` and statements.
        self.files = WorkQueue(worker, FILES)  # It serves exports, imports and Get my data.
        # A large backup takes minutes, so it has a process that nobody waits for.
        self._backup_worker = SharedWorker(new_worker, idle_seconds=0)
        self.backups = WorkQueue(self._backup_worker, BACKUPS)

    def stop(self) -> None:
        self._worker.stop()
        self._backup_worker.stop()
