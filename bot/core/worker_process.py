"""A process that runs one job at a time. It starts from this file, which imports little.

`multiprocessing` would leave a helper process behind for as long as the bot runs.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import BinaryIO, ParamSpec, TypeVar

from bot.core.memory import tune_allocator

P = ParamSpec("P")
T = TypeVar("T")

_NICENESS = 10  # Presses come first when there is only one core.


class WorkerProcess(Executor):
    """It raises `BrokenExecutor` once its process has died, and it ends with its parent."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._thread = ThreadPoolExecutor(1)

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._process.poll() is not None:
            raise BrokenExecutor
        return self._thread.submit(self._call, partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the process, even if it is busy or frozen."""
        self._process.kill()
        self._thread.submit(self._close)
        self._thread.shutdown(wait)

    def _call(self, job: Callable[[], T]) -> T:
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs and answers
        # It is pickled twice, so that a job which cannot be loaded is still read to its end.
        packed = pickle.dumps(job)
        try:
            pickle.dump(packed, jobs)
            jobs.flush()
            answer = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process.kill()
            raise BrokenExecutor(f"The worker ended with status {self._process.wait()}") from None
        result: T
        result, error, trace = pickle.loads(answer)
        if trace:
            raise error from RuntimeError(f"In the worker:\n{trace}")
        return result

    def _close(self) -> None:
        with suppress(OSError), self._process:  # A job may be stuck in its pipe.
            pass


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C, its parent says when it ends.
    tune_allocator()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # A job may be a user's strategy file, so what it reads or prints is kept out of the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs = SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=[requests, jobs], daemon=True).start()
    while True:
        pickle.dump(_answer(jobs.get()), answers)
        answers.flush()


def _listen(requests: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """This has a thread, so that even a busy worker notices that its parent was killed."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(1)


def _answer(job: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(job)(), None, ""))
    except Exception as error:
        return pickle.dumps((None, error, traceback.format_exc()))


if __name__ == "__main__":
    _serve()
