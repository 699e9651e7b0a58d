"""Whole copies of a database, each of one moment, taken while play goes on."""

import shutil
from contextlib import aclosing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Table, func, select, text

from storage.db import engines, files, heartbeat, identity, upgrade, urls
from storage.db.errors import DatabaseProblem
from storage.db.runners import InLoop

DRAFT_SUFFIX = ".draft"  # The name of a folder that holds an unfinished backup ends with this.

_ROWS_AT_ONCE = 5000
_BYTES_LEFT_FREE = 2 * engines.WAL_BYTES_KEPT  # The running bot needs these.
# The target makes its own version and notes. The marks, which only schema 0001 has, are a cache.
_NOT_COPIED = ("alembic_version", "notes", "marks")


async def backup(source: InLoop, target: Path) -> None:
    """Write a SQLite file, whatever the source. It appears only once it is whole and on disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    needed = await source.run(engines.size_in_bytes) + _BYTES_LEFT_FREE
    if shutil.disk_usage(target.parent).free < needed:
        raise DatabaseProblem(
            f"A copy of it needs {needed / 1e6:,.0f} MB free in {target.parent}. Make room there."
        )
    with TemporaryDirectory(DRAFT_SUFFIX, f"{target.name[:50]}.", target.parent) as folder:
        draft = Path(folder, "casino.db").absolute()
        draft.touch(files.OWNER_ONLY)
        async with aclosing(InLoop(urls.url_of(draft))) as runner:
            await _fill(source, runner)
        files.sync(draft)
        draft.replace(target)
    files.sync(target.parent)


async def copy(source: InLoop, target: InLoop, *, replace: bool = False) -> int:
    """Copy all rows or none into a database of the same schema, and return their number."""
    async with source.async_engine.connect() as reader, target.async_engine.begin() as writer:
        return await reader.run_sync(_copy_rows, writer.sync_connection, replace)


def holds_rows(connection: Connection) -> bool:
    return any(connection.execute(select(table).limit(1)).first() for table in _tables(connection))


def refuse_a_casino(connection: Connection) -> None:
    if holds_rows(connection):
        raise DatabaseProblem("It already holds a casino. Copy into an empty database.")


async def _fill(source: InLoop, draft: InLoop) -> None:
    if source.engine.name == "sqlite":
        vacuum = text("VACUUM INTO :path").bindparams(path=draft.engine.url.database)
        await source.run(lambda connection: connection.execute(vacuum))
        async with draft.async_engine.begin() as connection:
            await connection.run_sync(identity.drop)
    else:
        revision = await source.run(upgrade.stored_revision)
        await draft.run(partial(upgrade.upgrade, revision=str(revision)))
        await copy(source, draft)


def _tables(connection: Connection) -> list[Table]:
    """Read the tables from the database, since a copy before a migration is of an older schema."""
    stored = MetaData()
    stored.reflect(connection, only=lambda name, _: name not in _NOT_COPIED)
    return stored.sorted_tables


def _copy_rows(source: Connection, target: Connection | None, replace: bool) -> int:
    assert target
    engines.begin_reading(source)
    heartbeat.keep_bots_out(target)
    if not replace:
        refuse_a_casino(target)
    identity.drop(target)
    copied = 0
    for table in _tables(target):
        target.execute(table.delete())
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])
            copied += len(some)
        counter = table.autoincrement_column
        if counter is not None and not engines.is_sqlite(target):
            sequence = func.pg_get_serial_sequence(table.name, counter.name)
            target.execute(select(func.setval(sequence, func.max(counter))))
    return copied
