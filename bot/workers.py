"""A process for sums that would hold up the event loop.

Not a `ProcessPoolExecutor`: its workers outlive a killed parent, and it adds a tracker process.
This one imports only what its sums need, and ends when its pipe closes.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Worker(ThreadPoolExecutor):
    """Its process starts on first use, and again if it has died."""

    def __init__(self, niceness: int) -> None:
        super().__init__(max_workers=1)
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._call, partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait=False, cancel_futures=cancel_futures)
        if self._process:
            self._process.kill()
        super().shutdown(wait=True)
        self._reap()

    def _call(self, call: Callable[[], Any]) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._reap()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(self._niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        assert self._process.stdin and self._process.stdout
        pickle.dump(call, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def _reap(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _serve(niceness: int) -> None:
    """A sum that fails ends the process, with its traceback in the parent's log."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError):
        while True:
            sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer)()))
            sys.stdout.buffer.flush()
    os._exit(0)  # a last flush to a parent that has gone would print an error


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
