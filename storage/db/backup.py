"""Whole copies of a database, each of one moment, taken while play goes on."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, func, select, text
from sqlalchemy.ext.asyncio import AsyncEngine

from storage.db import engines, upgrade
from storage.db.errors import DatabaseProblem

_ROWS_AT_ONCE = 5000
# The target makes its own. Only schema 0001 has marks, which are a cache.
_NOT_COPIED = ("alembic_version", "notes", "marks")


async def backup(source: AsyncEngine, target: Path) -> None:
    """The copy is a SQLite file, whatever the source. It appears only once it is whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(engines.OWNER_ONLY)
        if source.dialect.name == "sqlite":
            async with source.connect() as connection:
                await connection.execute(text("VACUUM INTO :path"), {"path": str(draft)})
        else:
            await _copy_to_new_file(source, draft)
        draft.replace(target)


async def copy(source: AsyncEngine, target: AsyncEngine) -> int:
    """Into an empty casino of the same schema, all or nothing. Gives the number of rows."""
    async with source.connect() as reader, target.begin() as writer:
        return await reader.run_sync(_copy_rows, writer.sync_connection)


async def _copy_to_new_file(source: AsyncEngine, file: Path) -> None:
    async with source.connect() as connection:
        revision = await connection.run_sync(upgrade.stored_revision)
    target = engines.make_engine(URL.create("sqlite+aiosqlite", database=str(file)))
    try:
        async with target.connect() as connection:
            await connection.run_sync(upgrade.upgrade, str(revision))
        await copy(source, target)
    finally:
        await target.dispose()


def _copy_rows(source: Connection, target: Connection | None) -> int:
    assert target
    engines.begin_reading(source)
    engines.begin_writing(target, ())
    # Reflected, since a copy before a migration is of an older schema.
    stored = MetaData()
    stored.reflect(target, only=lambda name, _: name not in _NOT_COPIED)
    copied = 0
    for table in stored.sorted_tables:
        if target.execute(select(table).limit(1)).first():
            raise DatabaseProblem("It already holds a casino. Copy into an empty database.")
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])
            copied += len(some)
        counter = table.autoincrement_column
        if counter is not None and not engines.is_sqlite(target):
            sequence = func.pg_get_serial_sequence(table.name, counter.name)
            target.execute(select(func.setval(sequence, func.max(counter))))
    return copied
