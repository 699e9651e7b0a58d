"""Where a function that takes a connection runs, so that the event loop never waits for SQL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from sqlalchemy import URL, Connection

from storage.db.engines import make_blocking_engine, make_engine

T = TypeVar("T")


class InThread:
    """On SQLite a transaction is one trip to a thread. aiosqlite takes several for a statement."""

    def __init__(self, url: URL) -> None:
        self.engine = make_blocking_engine(url)
        self._thread = ThreadPoolExecutor(1, "writer")

    async def run(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return work(connection)

        return await asyncio.wrap_future(self._thread.submit(copy_context().run, run))

    async def aclose(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self.engine.dispose))
        self._thread.shutdown()


class InLoop:
    """With an asynchronous driver, several transactions can run at once."""

    def __init__(self, url: URL) -> None:
        self.async_engine = make_engine(url)
        self.engine = self.async_engine.sync_engine

    async def run(self, work: Callable[[Connection], T]) -> T:
        async with self.async_engine.connect() as connection:
            return await connection.run_sync(work)

    async def aclose(self) -> None:
        await self.async_engine.dispose()
