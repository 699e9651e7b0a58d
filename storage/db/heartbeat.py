"""Telling that a bot is running on PostgreSQL, which has no file to lock.

Each bot keeps writing the time in a note. A session's lock would not do, because behind PgBouncer a
session belongs to no one client.
"""

import asyncio
import math
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from sqlalchemy import Connection, text

from storage.db import engines
from storage.db.batch import replacing
from storage.db.errors import DatabaseProblem
from storage.schema import notes

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

_BEAT_SECONDS = 10
_DEAD_AFTER_SECONDS = 45
_PREFIX = "running "
_LOCK = -2  # No server has this id.
_NOW = text("SELECT extract(epoch FROM clock_timestamp())")  # The machines' clocks may differ.


@asynccontextmanager
async def beating(engine: "AsyncEngine") -> AsyncIterator[None]:
    """Show that a bot is running. If a restore is under way, first wait for it to end."""
    name, stopped = f"{_PREFIX}{uuid.uuid4()}", asyncio.Event()

    async def beat() -> None:
        async with engine.begin() as connection:
            await connection.run_sync(_beat, name)

    async def keep_beating() -> None:
        # A failure of the database is reported by the bot's other work, so it is passed over here.
        while not stopped.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), _BEAT_SECONDS)
            with suppress(Exception):
                await beat()
        with suppress(Exception):
            async with engine.begin() as connection:
                await connection.execute(notes.delete().filter_by(name=name))

    await beat()
    task = asyncio.create_task(keep_beating())
    try:
        yield
    finally:
        stopped.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(task, _BEAT_SECONDS)


def refuse_a_running_bot(connection: Connection) -> None:
    if engines.is_sqlite(connection):
        return
    youngest = min(_ages(connection).values(), default=math.inf)
    if youngest < _DEAD_AFTER_SECONDS:
        raise DatabaseProblem(
            "A bot is running on it. Stop each of its processes first. If the bot was killed, try "
            f"again in {math.ceil(_DEAD_AFTER_SECONDS - youngest)} seconds."
        )


def keep_bots_out(connection: Connection) -> None:
    """Begin a write, and let no bot start until its commit."""
    engines.begin_writing(connection, [_LOCK])
    refuse_a_running_bot(connection)


def _beat(connection: Connection, name: str) -> None:
    engines.begin_writing(connection, [_LOCK])
    for other, age in _ages(connection).items():
        if age >= _DEAD_AFTER_SECONDS:
            connection.execute(notes.delete().filter_by(name=other))
    note = {"name": name, "value": str(connection.scalar(_NOW))}
    connection.execute(replacing(connection.dialect.name, notes), note)


def _ages(connection: Connection) -> dict[str, float]:
    beats = connection.execute(notes.select().where(notes.c.name.startswith(_PREFIX))).all()
    now = float(connection.execute(_NOW).scalar_one())
    return {name: now - float(time) for name, time in beats}
