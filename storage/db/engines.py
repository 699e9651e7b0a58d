"""How connections and transactions differ between SQLite and PostgreSQL."""

from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Result,
    TextClause,
    create_engine,
    event,
    text,
)
from sqlalchemy.exc import DBAPIError

from storage.db import files, urls

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

P = ParamSpec("P")

BUSY_SECONDS = 30
# A long read makes the write-ahead log grow. This is twice its usual size, to which it is cut back.
WAL_BYTES_KEPT = 8 * 2**20

_BULK_CACHE_KIB = 16_000  # The process keeps this memory afterwards, and a host may have little.
# PgBouncer may give each transaction another connection, so no prepared statement may outlive one.
_UNNAMED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
_LOCK = text("SELECT pg_advisory_xact_lock(:id)")
_TRY_LOCK = text(
    "SELECT id FROM unnest(CAST(:ids AS bigint[])) AS id WHERE NOT pg_try_advisory_xact_lock(id)"
)
_REPEATABLE_READ = text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
_SQLITE_OPTIONS = {
    "hide_parameters": True,  # They hold live seeds, which must stay out of tracebacks.
    "pool_use_lifo": True,  # The connection that was used last has the warmest cache.
    "connect_args": {"timeout": BUSY_SECONDS},
}
_SQLITE_SIZE = (
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_POSTGRES_SIZE = (
    "SELECT coalesce(sum(pg_total_relation_size(relid)), 0) "
    "FROM pg_stat_user_tables WHERE schemaname = current_schema()"
)


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def make_engine(url: URL) -> "AsyncEngine":
    # This loads the ORM, whose 8 MB a worker that reads SQLite can do without.
    from sqlalchemy.ext.asyncio import create_async_engine

    if file := file_of(url):
        engine = create_async_engine(url, **_SQLITE_OPTIONS)
        _configure_sqlite(engine.sync_engine, file)
    else:
        engine = create_async_engine(
            url, hide_parameters=True, pool_recycle=1800, connect_args=_UNNAMED_STATEMENTS
        )
        _configure_postgres(engine.sync_engine, url)
    return engine


def make_blocking_engine(url: URL) -> Engine:
    """Return an ordinary engine, for a thread that can wait for SQLite."""
    engine = create_engine(url.set(drivername="sqlite"), **_SQLITE_OPTIONS)
    _configure_sqlite(engine, Path(str(url.database)))
    return engine


def _configure_sqlite(engine: Engine, file: Path) -> None:
    @event.listens_for(engine, "do_connect")
    def open_read_only(_dialect: object, _record: object, names: list[str], options: Any) -> None:
        # SQLite would make a write-ahead log even to read, and could not make it or remove it.
        if not files.is_writable(file) and not Path(f"{file}-wal").exists():
            names[0], options["uri"] = f"{file.as_uri()}?immutable=1", True
        else:
            names[0], options["uri"] = str(file), False

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # The driver's own BEGIN comes too late to stop a race.
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA fullfsync=ON")  # On macOS, a plain sync stops at the disk's cache.
        cursor.execute(f"PRAGMA journal_size_limit={WAL_BYTES_KEPT}")
        cursor.close()


def _configure_postgres(engine: Engine, url: URL) -> None:
    system_tls = cache(lambda: urls.system_tls(url))

    @event.listens_for(engine, "do_connect")
    def use_system_tls(_dialect: object, _record: object, _names: object, options: Any) -> None:
        if context := system_tls():
            options["ssl"] = context


def size_in_bytes(connection: Connection) -> int:
    """Return about how large a backup would be."""
    query = _SQLITE_SIZE if is_sqlite(connection) else _POSTGRES_SIZE
    return int(connection.exec_driver_sql(query).scalar_one())


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def begin_reading(connection: Connection) -> None:
    """Begin a transaction in which each query sees the same moment."""
    if is_sqlite(connection):
        connection.exec_driver_sql("BEGIN")
    else:
        _begin(connection, _REPEATABLE_READ)


def begin_writing(connection: Connection, lock_id: int) -> None:
    """Wait for a lock, which no other process can then take until the commit."""
    if is_sqlite(connection):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        _begin(connection, _LOCK, id=lock_id)


def try_begin_writing(connection: Connection, server_ids: set[int]) -> set[int]:
    """Lock the servers until the commit, and return those that another transaction has locked.

    SQLite has one lock for the whole file, so there this waits, and no server is ever busy.
    """
    if is_sqlite(connection):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return set()
    return set(_begin(connection, _TRY_LOCK, ids=list(server_ids)).scalars())


def _begin(connection: Connection, statement: TextClause, **values: object) -> Result[Any]:
    try:
        return connection.execute(statement, values)
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
        # The server dropped the connection while it lay in the pool. The next use reconnects.
        connection.rollback()
        return connection.execute(statement, values)


def in_bulk(
    write: Callable[Concatenate[Connection, P], None],
) -> Callable[Concatenate[Connection, P], None]:
    """Decorate a function that changes many rows, to give it a larger cache on SQLite."""

    @wraps(write)
    def with_large_cache(connection: Connection, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not is_sqlite(connection):
            return write(connection, *args, **kwargs)
        # The usual cache is too small for an index, whose pages would be written many times.
        usual = connection.exec_driver_sql("PRAGMA cache_size").scalar_one()
        connection.exec_driver_sql(f"PRAGMA cache_size=-{_BULK_CACHE_KIB}")
        try:
            return write(connection, *args, **kwargs)
        finally:
            connection.exec_driver_sql(f"PRAGMA cache_size={usual}")

    return with_large_cache
