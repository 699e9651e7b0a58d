"""Shares a simulation out among the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import accumulate, cycle
from operator import call
from pathlib import Path

from bot.core.worker_process import WorkerProcess
from bot.simulator.batches import Strategy, play_batch
from bot.simulator.results import Result
from domain.rules import Rules

# Each batch has a seed of its own, so the result does not depend on which core plays it.
BATCH = 10_000
FILE_BATCH_SECONDS = 60  # A strategy file that takes longer is taken to be in an endless loop.


def running_totals(
    rules: Rules, strategy: Strategy | Path, rounds: int, seed: int
) -> Iterator[Result]:
    """Yield the result so far after each batch. The last one covers all the rounds."""
    starts = range(0, rounds, BATCH)
    batches = (
        partial(play_batch, rules, strategy, min(BATCH, rounds - start), f"{seed}/{start}")
        for start in starts
    )
    workers = min(_usable_cores(), len(starts))
    if isinstance(strategy, Path):  # A user's code runs in a worker, where it can be stopped.
        return accumulate(_in_pool(batches, workers, FILE_BATCH_SECONDS))
    return accumulate(_in_pool(batches, workers) if workers > 1 else map(call, batches))


def _in_pool(
    batches: Iterator[Callable[[], Result]], workers: int, timeout: float | None = None
) -> Iterator[Result]:
    """A batch has begun by the time that it is waited for, since all earlier ones have ended."""
    pool = [WorkerProcess() for _ in range(workers)]
    waiting: deque[Future[Result]] = deque()
    try:
        for worker, batch in zip(cycle(pool), batches):
            waiting.append(worker.submit(batch))
            if len(waiting) > 4 * workers:  # A long run must not queue all its batches at once.
                yield waiting.popleft().result(timeout)
        for future in waiting:
            yield future.result(timeout)
    finally:
        for worker in pool:
            worker.shutdown()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
