"""The pace and the time limit of each outgoing call.

discord.py sleeps inside a call: before it if a rate limit is spent, between its attempts, and after
it. aiohttp's tracing tells us when each attempt really starts and ends, so we wait, lock and
time it there.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from functools import lru_cache
from http import HTTPStatus
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp

from bot.core.clock import Clock
from bot.core.uptime import Uptime

# Discord allows 50. The rest is a margin for calls that bunch up on their way.
CALLS_PER_SECOND = 35
# Discord bans an address for 10,000 refused calls in ten minutes. This pause allows under half.
_PAUSE_AFTER_REFUSAL = 1 / 8
_REFUSALS = (401, 403, 429)
_NOT_LIMITED = ("interactions", "webhooks")  # They carry an interaction's own token.
_HUNG_SECONDS = 10  # aiohttp would wait five minutes on a dead connection, and a turn is shorter.
_LARGE_CHUNK = 30_000  # Only an upload sends this many bytes at once.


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


def paced_by(share: float, uptime: Uptime, clock: Clock) -> aiohttp.TraceConfig:
    """Return the hooks to give to discord.py as its `http_trace`."""
    limiter = GlobalRateLimiter(share)

    async def start(
        _: object, call: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        edit, parts = _edit.get(), request.url.parts
        call.is_api = parts[1:2] == ("api",)  # The gateway and attachments are elsewhere.
        call.is_limited = call.is_api and parts[3] not in _NOT_LIMITED
        if call.is_limited:
            await limiter.wait(is_urgent=bool(edit and edit.is_urgent))
        async with AsyncExitStack() as attempt:
            if edit:
                await attempt.enter_async_context(edit.lock)
                if edit.is_superseded():
                    raise Superseded
            call.limit = await attempt.enter_async_context(asyncio.timeout(_HUNG_SECONDS))
            call.attempt, call.started_at = attempt.pop_all(), time.monotonic()

    async def progress(
        _: object, call: SimpleNamespace, sent: aiohttp.TraceRequestChunkSentParams
    ) -> None:
        if len(sent.chunk) > _LARGE_CHUNK:  # A slow upload is not hung.
            with suppress(RuntimeError):  # The attempt is over.
                call.limit.reschedule(asyncio.get_running_loop().time() + _HUNG_SECONDS)

    async def end(_: object, call: SimpleNamespace, ending: aiohttp.TraceRequestEndParams) -> None:
        status, date = ending.response.status, ending.response.headers.get("Date")
        is_gateway = status == HTTPStatus.SWITCHING_PROTOCOLS
        if not is_gateway:
            await ending.response.read()  # The limit covers the body, which aiohttp then keeps.
        await call.attempt.aclose()
        if date and ending.response.ok and (call.is_api or is_gateway):
            clock.observe(_time_of(date), time.monotonic() - call.started_at)
        if call.is_api:
            uptime.note_call(was_answered=status < HTTPStatus.INTERNAL_SERVER_ERROR)
        if call.is_limited and status in _REFUSALS:
            limiter.note_refusal()

    async def fail(
        _: object, call: SimpleNamespace, ending: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if call.is_api:
            uptime.note_call(was_answered=False)
        # A timeout must see its cancellation, to raise `TimeoutError` instead.
        await call.attempt.__aexit__(type(ending.exception), ending.exception, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(start)
    trace.on_request_chunk_sent.append(progress)
    trace.on_request_end.append(end)
    trace.on_request_exception.append(fail)
    return trace


@lru_cache(maxsize=1)
def _time_of(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()
