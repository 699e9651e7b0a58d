"""Opening a casino on a database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from bot.core.casino import Casino
from bot.core.clock import Clock
from bot.hosting.service import Hosting
from storage import formats
from storage.db.database import open_database, read_database


@asynccontextmanager
async def open_casino(
    address: str, *, create: bool = True, for_bot: bool = False, clock: Clock | None = None
) -> AsyncIterator[Casino]:
    async with open_database(
        address, create=create, for_bot=for_bot, check=formats.refuse_newer
    ) as database:
        casino = Casino(database, clock)
        try:
            await casino[Hosting].abandon_seeds_of_a_copy()
            yield casino
        finally:
            casino.queues.stop()


@asynccontextmanager
async def read_casino(address: str, *, alone: bool = False) -> AsyncIterator[Casino]:
    """Open a casino only to read it. It may be a read-only backup, and is left as it was."""
    async with read_database(address, alone=alone, check=formats.refuse_newer) as database:
        casino = Casino(database)
        try:
            yield casino
        finally:
            casino.queues.stop()


@asynccontextmanager
async def throwaway_casino(clock: Clock | None = None) -> AsyncIterator[Casino]:
    with TemporaryDirectory() as folder:
        async with open_casino(f"sqlite:///{folder}/casino.db", clock=clock) as casino:
            yield casino
