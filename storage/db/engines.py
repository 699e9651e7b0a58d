"""All that differs between SQLite and PostgreSQL."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib.util import find_spec
from os.path import expanduser
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from sqlalchemy import (
    URL,
    Connection,
    Table,
    event,
    make_url,
    text,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.db.errors import WrongDatabase

P = ParamSpec("P")

BUSY_SECONDS = 30
OWNER_ONLY = 0o600
# A long read makes the write-ahead log grow. This is twice its usual size, to which it is cut back.
WAL_BYTES_KEPT = 8 * 2**20

_BULK_CACHE_KIB = 256_000
_URL_FORMS = "Use sqlite:///path/to/file.db or postgresql://user:password@host/database."
_POSTGRES_OPTIONS = {"host", "port", "passfile", "ssl", "target_session_attrs"}
_LOCK = text("SELECT pg_advisory_xact_lock(id) FROM unnest(CAST(:ids AS bigint[])) AS id")


def read_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise WrongDatabase(f"The database's address is not a URL. {_URL_FORMS}") from None
    backend = url.drivername.partition("+")[0]
    if backend == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise WrongDatabase(f"{url} names no file. {_URL_FORMS}")
        path = Path(expanduser(str(url.database))).resolve()  # noqa: PTH111 - this one never raises
        return URL.create("sqlite+aiosqlite", database=str(path))
    if backend not in ("postgres", "postgresql"):
        raise WrongDatabase(f"Databases of the kind {backend!r} are not supported. {_URL_FORMS}")
    # Hosts hand out URLs with libpq's name for this option.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if unknown := sorted(query.keys() - _POSTGRES_OPTIONS):
        raise WrongDatabase(f"The driver has no option {unknown[0]}. Take it out of the URL.")
    if url.port is not None and not 0 < url.port < 2**16:
        raise WrongDatabase(f"{url.port} is not a port. PostgreSQL's usual one is 5432.")
    if not find_spec("asyncpg"):
        raise WrongDatabase('PostgreSQL needs an extra. Run: pip install ".[postgres]"')
    return url.set(drivername="postgresql+asyncpg", query=query)


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def make_engine(url: URL) -> AsyncEngine:
    # Parameters hold snapshots, and so live seeds. They must stay out of tracebacks.
    if not file_of(url):
        return create_async_engine(url, hide_parameters=True, pool_recycle=1800)
    # A write empties the page cache of each other connection, so the last one is used again.
    engine = create_async_engine(
        url, hide_parameters=True, pool_use_lifo=True, connect_args={"timeout": BUSY_SECONDS}
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late to stop a race
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA fullfsync=ON")  # On macOS, a plain sync stops at the disk's cache.
        cursor.execute(f"PRAGMA journal_size_limit={WAL_BYTES_KEPT}")
        cursor.close()

    return engine


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def begin_reading(connection: Connection) -> None:
    """Begin a transaction in which each query sees the same moment."""
    begin = "BEGIN" if is_sqlite(connection) else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    try:
        connection.exec_driver_sql(begin)
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
        # The server dropped the connection while it lay in the pool. The next use reconnects.
        connection.rollback()
        connection.exec_driver_sql(begin)


def begin_writing(connection: Connection, server_ids: Iterable[int]) -> None:
    """Until the commit, no other process writes to these servers."""
    if is_sqlite(connection):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(_LOCK, {"ids": sorted(set(server_ids))})  # in order: no deadlock


def upsert(dialect: str, table: Table) -> Any:
    """An insert that has `on_conflict_do_update` and `excluded`."""
    if dialect == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def in_bulk(
    write: Callable[Concatenate[Connection, P], None],
) -> Callable[Concatenate[Connection, P], None]:
    """Decorate a function that changes many rows, to give it a larger cache on SQLite."""

    @wraps(write)
    def with_large_cache(connection: Connection, /, *args: P.args, **kwargs: P.kwargs) -> None:
        with _large_cache(connection):
            write(connection, *args, **kwargs)

    return with_large_cache


@contextmanager
def _large_cache(connection: Connection) -> Iterator[None]:
    if not is_sqlite(connection):
        yield
        return
    # The usual cache is too small for an index, whose pages would be written many times.
    usual = connection.exec_driver_sql("PRAGMA cache_size").scalar_one()
    connection.exec_driver_sql(f"PRAGMA cache_size=-{_BULK_CACHE_KIB}")
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA cache_size={usual}")
