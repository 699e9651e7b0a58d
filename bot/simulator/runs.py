"""Shares a simulation out among the cores."""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from itertools import accumulate, starmap

from bot.simulator.batches import Result, play_batch
from bot.simulator.strategies import Strategy
from bot.workers import Workers
from domain.rules import Rules

# Each batch has a seed of its own, so the result does not depend on which core plays it.
BATCH = 10_000
_MOST_WORKERS = 61  # that Windows allows in a pool


def running_totals(
    rules: Rules, strategy: Strategy, rounds: int, seed: int, cores: int | None = None
) -> Iterator[Result]:
    """The result so far, after each batch. The last is that of all `rounds`."""
    starts = range(0, rounds, BATCH)
    batches = ((rules, strategy, min(BATCH, rounds - start), f"{seed}/{start}") for start in starts)
    workers = min(cores or _usable_cores(), len(starts), _MOST_WORKERS)
    return accumulate(_in_pool(batches, workers) if workers > 1 else starmap(play_batch, batches))


def _in_pool(batches: Iterator[tuple[Rules, Strategy, int, str]], workers: int) -> Iterator[Result]:
    pool = Workers(workers)
    waiting: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(play_batch, *batch))
            if len(waiting) > 4 * workers:  # a long run must not queue all its batches at once
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
