"""Telling that a bot is running on PostgreSQL, which has no file to lock.

Each bot keeps writing the time in a note. A session's lock would not do, because behind PgBouncer a
session belongs to no one client.
"""

import asyncio
import math
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import Connection, text

from storage.db import engines
from storage.db.errors import DatabaseProblem
from storage.db.runners import InLoop
from storage.schema import notes

_BEAT_SECONDS = 10
_DEAD_AFTER_SECONDS = 45
_PREFIX = "running "
_LOCK = -2  # No server has this id.
_NOW = text("SELECT extract(epoch FROM clock_timestamp())")  # The machines' clocks may differ.


@asynccontextmanager
async def beating(runner: InLoop) -> AsyncIterator[None]:
    """Show that a bot is running. If a restore is under way, first wait for it to end."""

    async def keep_beating() -> None:
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            with suppress(Exception):  # The bot's other work reports a failure of the database.
                await runner.run(partial(_beat, name))

    name = f"{_PREFIX}{uuid.uuid4()}"
    await runner.run(partial(_beat, name))
    task = asyncio.create_task(keep_beating())
    try:
        yield
    finally:
        task.cancel()
        with suppress(Exception):
            await asyncio.wait_for(runner.run(partial(_beat, name, is_last=True)), _BEAT_SECONDS)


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
    engines.begin_writing(connection, _LOCK)
    refuse_a_running_bot(connection)


def _beat(name: str, connection: Connection, *, is_last: bool = False) -> None:
    engines.begin_writing(connection, _LOCK)
    dead = [other for other, age in _ages(connection).items() if age >= _DEAD_AFTER_SECONDS]
    connection.execute(notes.delete().where(notes.c.name.in_([name, *dead])))
    if not is_last:
        connection.execute(notes.insert().values(name=name, value=str(connection.scalar(_NOW))))
    connection.commit()


def _ages(connection: Connection) -> dict[str, float]:
    beats = connection.execute(notes.select().where(notes.c.name.startswith(_PREFIX))).all()
    now = float(connection.execute(_NOW).scalar_one())
    return {name: now - float(time) for name, time in beats}
