"""Waiting for something to happen, however slow the machine."""

import asyncio
import inspect
import time

# Only a test that is about to fail waits this long.
PATIENCE = 60


async def until(condition, timeout=PATIENCE, pause=0.005):
    """Returns the first true value of `condition()`, which may be async."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} was still false after {timeout} s")
        await asyncio.sleep(pause)
