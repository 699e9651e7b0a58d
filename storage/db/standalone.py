"""Reading from a worker process, which cannot share the bot's connections."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection

from storage.db import engines
from storage.db.database import Database, explained

P = ParamSpec("P")
T = TypeVar("T")


def standalone_read(
    url: URL, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    """Run a query on a connection of its own. The bot has already opened and migrated `url`."""

    async def read() -> T:
        database = Database(url)
        try:
            return await database.read(query, *args, **kwargs)
        finally:
            await database.engine.dispose()

    if not (file := engines.file_of(url)):
        return asyncio.run(read())
    engine = engines.make_blocking_engine(file)
    try:
        with explained(), engine.connect() as connection:
            engines.begin_reading(connection)
            return query(connection, *args, **kwargs)
    finally:
        engine.dispose()
