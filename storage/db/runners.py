"""Where the writer's transactions run."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Connection

from storage.db.engines import make_blocking_engine

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

T = TypeVar("T")


class InThread:
    """On SQLite a transaction is one trip to a thread. aiosqlite takes several for a statement."""

    def __init__(self, file: Path) -> None:
        self.engine = make_blocking_engine(file)
        self._thread = ThreadPoolExecutor(1, "writer")

    async def run(self, transaction: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return transaction(connection)

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self.engine.dispose)
        self._thread.shutdown()


class InLoop:
    """PostgreSQL's driver needs no thread, and several transactions can run at once."""

    def __init__(self, engine: "AsyncEngine") -> None:
        self.engine = engine.sync_engine
        self._engine = engine

    async def run(self, transaction: Callable[[Connection], T]) -> T:
        async with self._engine.connect() as connection:
            return await connection.run_sync(transaction)

    async def close(self) -> None:
        await self._engine.dispose()
