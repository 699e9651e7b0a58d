"""A pool of processes, for a simulation that needs all cores."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import ParamSpec, TypeVar

from pebble import ProcessPool

P = ParamSpec("P")
T = TypeVar("T")


class Workers(Executor):
    """A pool that starts on first use, and whose processes end with their parent.

    A job that runs past `timeout` seconds raises `TimeoutError`, and one whose process dies raises
    `pebble.ProcessExpired`. Either way, a new process takes the next job.
    """

    def __init__(self, count: int = 1, *, timeout: float | None = None) -> None:
        # A fork is unsafe once the parent has threads.
        spawn = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(count, initializer=_start, context=spawn)
        self._timeout = timeout

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._pool.schedule(function, list(args), kwargs, self._timeout)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if cancel_futures:
            self._pool.stop()  # type: ignore[no-untyped-call]
        else:
            self._pool.close()  # type: ignore[no-untyped-call]
        if wait:
            self._pool.join()


def _start() -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A busy worker would otherwise not notice that its parent was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
