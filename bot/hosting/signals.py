"""Stopping cleanly on Ctrl-C and SIGTERM."""

import asyncio
import signal
from collections.abc import Awaitable
from contextlib import suppress


async def until_stopped(job: Awaitable[None]) -> None:
    """Ctrl-C and SIGTERM cancel the job, once, so that it can clean up."""
    this_task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert this_task
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the task by itself.
            loop.add_signal_handler(stop, lambda: this_task.cancelling() or this_task.cancel())
    with suppress(asyncio.CancelledError):
        await job
