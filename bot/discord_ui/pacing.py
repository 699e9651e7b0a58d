"""The pace of outgoing calls.

discord.py sleeps inside a call: before it if a rate limit is spent, between its attempts, and after
it. aiohttp's tracing tells us when each attempt really starts and ends, so we wait and lock there.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from contextvars import ContextVar
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp

# Discord allows 50. The rest is a margin for calls that bunch up on their way.
CALLS_PER_SECOND = 35
# Discord bans an address for 10,000 refused calls in ten minutes. This pause allows under half.
_PAUSE_AFTER_REFUSAL = 1 / 8
_REFUSALS = (401, 403, 429)
_NOT_LIMITED = ("interactions", "webhooks")  # They carry an interaction's own token.
_HUNG_SECONDS = 10  # aiohttp would wait five minutes on a dead connection, and a turn is shorter.


class Superseded(Exception):
    """The edit was dropped, because the message already shows something as new."""


class Edit(NamedTuple):
    lock: asyncio.Lock  # It is held during each attempt, so that no edit overtakes another.
    is_superseded: Callable[[], bool]
    is_urgent: bool


_edit: ContextVar[Edit | None] = ContextVar("edit", default=None)


@contextmanager
def in_order(edit: Edit) -> Iterator[None]:
    """Apply `edit` to the calls that this task makes. They may raise `Superseded`."""
    if edit.is_superseded():
        raise Superseded
    token = _edit.set(edit)
    try:
        yield
    finally:
        _edit.reset(token)


def unless_hung() -> asyncio.Timeout:
    """Bound a call that holds a table's lock. Its `TimeoutError` counts as a failed call."""
    return asyncio.timeout(_HUNG_SECONDS)


class GlobalRateLimiter:
    """It spaces calls evenly, and lets the urgent ones go first."""

    def __init__(self, share: float = 1) -> None:
        self._share = share  # This process's part of the bot's limit.
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._others: deque[asyncio.Future[None]] = deque()
        self._penalty = 0.0
        self._is_resting = False

    async def wait(self, *, is_urgent: bool) -> None:
        turn = asyncio.get_running_loop().create_future()
        (self._urgent if is_urgent else self._others).append(turn)
        if not self._is_resting:
            self._admit_next()
        await turn

    def note_refusal(self) -> None:
        self._penalty += _PAUSE_AFTER_REFUSAL

    def _admit_next(self) -> None:
        self._is_resting = False
        while waiting := self._urgent or self._others:
            if not (turn := waiting.popleft()).cancelled():
                turn.set_result(None)
                pause = max(1 / CALLS_PER_SECOND, self._penalty) / self._share
                self._is_resting, self._penalty = True, 0
                turn.get_loop().call_later(pause, self._admit_next)
                return


def paced_by(limiter: GlobalRateLimiter) -> aiohttp.TraceConfig:
    """Return the hooks to give to discord.py as its `http_trace`."""

    async def start(
        _: object, call: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        edit, parts = _edit.get(), request.url.parts
        call.is_limited = parts[1:2] == ("api",) and parts[3] not in _NOT_LIMITED
        if call.is_limited:
            await limiter.wait(is_urgent=bool(edit and edit.is_urgent))
        call.attempt = await _begin_attempt(edit) if edit else None

    async def end(_: object, call: SimpleNamespace, ending: aiohttp.TraceRequestEndParams) -> None:
        if call.attempt:
            await call.attempt.aclose()
        if call.is_limited and ending.response.status in _REFUSALS:
            limiter.note_refusal()

    async def fail(
        _: object, call: SimpleNamespace, ending: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if call.attempt:  # A timeout must see its cancellation, to raise `TimeoutError` instead.
            await call.attempt.__aexit__(type(ending.exception), ending.exception, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(start)
    trace.on_request_end.append(end)
    trace.on_request_exception.append(fail)
    return trace


async def _begin_attempt(edit: Edit) -> AsyncExitStack:
    """Take the edit's lock and start its time limit. Closing the result ends both."""
    async with AsyncExitStack() as attempt:
        await attempt.enter_async_context(edit.lock)
        if edit.is_superseded():
            raise Superseded
        await attempt.enter_async_context(unless_hung())
        return attempt.pop_all()
