"""Opening the database, and reading from it and writing to it."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from sqlalchemy import URL
from sqlalchemy import Connection as Connection
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from storage.db import backup, engines, upgrade
from storage.db.errors import DatabaseProblem, WrongDatabase
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope, Writer

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


class Database:
    def __init__(self, url: URL) -> None:
        self.file = engines.file_of(url)
        self.place = str(self.file or url.set(drivername="postgresql", query={}))  # no password
        self.engine = engines.make_engine(url)
        self._writer = Writer(self.engine)

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run(connection: Connection) -> T:
            engines.begin_reading(connection)
            return query(connection, *args, **kwargs)

        with self._explained():
            async with self.engine.connect() as connection:
                return await connection.run_sync(run)

    async def write(self, change: Callable[[UnitOfWork], T], scope: Scope) -> T:
        """Returns once the change is on disk. If it raises, none of it is kept."""
        with self._explained():
            return await self._writer.submit(change, scope, exclusive=False)

    async def write_exclusively(
        self, change: Callable[[ExclusiveUnitOfWork], T], locks: Iterable[int] = ()
    ) -> T:
        """Like `write`, for a change that runs SQL of its own. Presses wait for it."""
        with self._explained():
            return await self._writer.submit(change, Scope(tuple(locks)), exclusive=True)

    async def backup(self, target: Path) -> None:
        with self._explained():
            await backup.backup(self.engine, target)

    async def copy_from(self, source: "Database") -> int:
        with self._explained():
            return await backup.copy(source.engine, self.engine)

    async def _migrate(self, check: Callable[[Connection], None] | None, *, create: bool) -> None:
        revision = await self.read(upgrade.stored_revision)
        if not (revision or create):
            raise WrongDatabase("It holds no casino. Check DATABASE_URL.")
        if revision and check:
            await self.read(check)
        if self.file:
            await self._prepare_file(self.file)
        if revision == upgrade.revisions()[-1]:
            return
        if revision:
            base = self.file or user_data_path("discord-blackjack") / "postgresql.db"
            copy = base.with_name(f"{base.name}.{revision}-{time.time_ns()}.backup")
            await self.backup(copy)
            log.info("Saved a copy before migrating: %s", copy)
        async with self.engine.connect() as connection:
            await connection.run_sync(upgrade.upgrade)

    async def _prepare_file(self, file: Path) -> None:
        for part in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
            if part.exists() and part.stat().st_mode & 0o077:
                part.chmod(engines.OWNER_ONLY)
        async with self.engine.connect() as connection:
            # This is the one statement that gives up at once when the file is busy.
            for tries_left in reversed(range(50)):
                try:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                    return
                except OperationalError:
                    if not tries_left:
                        raise
                    await asyncio.sleep(0.1)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            from_driver = type(error).__module__.startswith("asyncpg")
            if not from_driver and not isinstance(error, SQLAlchemyError | OSError):
                raise
            cause = getattr(error, "orig", None) or error
            raise DatabaseProblem(
                f"{str(cause).rstrip('.') or type(cause).__name__}. "
                "Check DATABASE_URL, the permissions and the free disk space."
            ) from error


@asynccontextmanager
async def open_database(
    address: str,
    *,
    create: bool = True,
    for_bot: bool = False,
    check: Callable[[Connection], None] | None = None,
) -> AsyncIterator[Database]:
    """Open and migrate a database. `check` may refuse an existing one before it is changed.

    Only one process at a time may open a SQLite file `for_bot`.
    """
    try:
        database = Database(engines.read_url(address))
    except WrongDatabase as problem:
        problem.place = ""  # an address that cannot be read may hold a password anywhere
        raise
    file, lock = database.file, None
    try:
        with database._explained():
            if file and not file.exists():
                if not create:
                    raise WrongDatabase("There is no such file. Check DATABASE_URL.")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.touch(engines.OWNER_ONLY)
            # If aiosqlite finds this out, its thread may print a traceback as the process ends.
            if file and (file.is_dir() or not os.access(file, os.R_OK)):
                raise DatabaseProblem(
                    "It is not a file that can be read. Check DATABASE_URL and the permissions."
                )
            if file and for_bot:
                lock = _lock(file)
            await database._migrate(check, create=create)
        yield database
    except DatabaseProblem as problem:
        if problem.place is None:
            problem.place = database.place
        raise
    finally:
        await database._writer.drain()
        await database.engine.dispose()
        if lock:
            lock.release()


def _lock(file: Path) -> FileLock:
    lock = FileLock(f"{file}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise DatabaseProblem(
            "Another bot is running on this file. Stop it first, or use PostgreSQL to run several."
        ) from None
    return lock
