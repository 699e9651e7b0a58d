"""Telling the database that the bot last dealt from apart from each copy of it.

The database holds a note that describes its surroundings. A backup leaves that note out, and a copy
that was made in another way finds other surroundings. A database with no note counts as a copy.
"""

from pathlib import Path

from sqlalchemy import Connection, select

from storage.db import engines, files
from storage.db.queries import overwrite
from storage.schema import notes

_NAME = "identity"
# A dump is restored under new object ids, and a snapshot of the disk needs a new server process.
_POSTGRES_SURROUNDINGS = (
    "SELECT concat_ws(' ', oid, 'notes'::regclass::oid, "
    "extract(epoch FROM pg_postmaster_start_time())) "
    "FROM pg_database WHERE datname = current_database()"
)


def is_original(connection: Connection) -> bool:
    noted = connection.scalar(select(notes.c.value).filter_by(name=_NAME))
    return noted is not None and noted == _surroundings(connection)


def claim(connection: Connection) -> None:
    """Make this database the original. On SQLite, each earlier state of it becomes a copy."""
    if file := engines.file_of(connection.engine.url):
        _stamp_of(file).unlink(missing_ok=True)
        _stamp_of(file).touch(files.OWNER_ONLY)
    overwrite(connection, notes, [{"name": _NAME, "value": _surroundings(connection)}])


def renew(connection: Connection) -> None:
    if is_original(connection):
        claim(connection)


def drop(connection: Connection) -> None:
    connection.execute(notes.delete().filter_by(name=_NAME))


def _stamp_of(file: Path) -> Path:
    """Return an empty file whose times matter, because copying it cannot keep them both."""
    return file.with_name(f".{file.name}.stamp")


def _surroundings(connection: Connection) -> str | None:
    file = engines.file_of(connection.engine.url)
    if not file:
        return str(connection.exec_driver_sql(_POSTGRES_SURROUNDINGS).scalar_one())
    try:
        stamp = _stamp_of(file).stat()
    except FileNotFoundError:
        return None
    return f"{file.stat().st_ino} {stamp.st_mtime_ns} {stamp.st_ctime_ns}"
