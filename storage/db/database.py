"""Opening the database, and reading from it and writing to it."""

import asyncio
import logging
import os
import ssl
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager, contextmanager
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL
from sqlalchemy import Connection as Connection
from sqlalchemy.exc import DataError, IntegrityError, OperationalError, SQLAlchemyError

from storage.db import backup, engines, files, heartbeat, upgrade, urls
from storage.db.errors import DamagedDatabase, DatabaseProblem, RejectedRow, WrongDatabase
from storage.db.runners import InLoop, InThread
from storage.db.unit_of_work import ExclusiveUnitOfWork, Sources, UnitOfWork
from storage.db.writer import Scope, Writer

P = ParamSpec("P")
T = TypeVar("T")
Check = Callable[[Connection], None]

log = logging.getLogger(__name__)

NO_SCOPE = Scope()

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class Database:
    def __init__(self, url: URL) -> None:
        self.file = engines.file_of(url)
        # As text, a URL hides its password.
        self.place = str(self.file or url.set(drivername="postgresql", query={}))
        self.revision: str | None = None  # This is the schema that it had when it was opened.
        self._has_set_log = False
        self._runner = InLoop(url)
        self.engine = self._runner.async_engine
        self.writer = Writer(InThread(url) if self.file else self._runner)
        self._sources = Sources()

    def using(self, sources: Sources) -> "Database":
        """Return this same database, for changes that get the time and seeds from there."""
        view = copy(self)
        view._sources = sources
        return view

    @property
    def is_new(self) -> bool:
        return not self.revision

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await _read(self._runner, lambda connection: query(connection, *args, **kwargs))

    async def write(self, change: Callable[[UnitOfWork], T], scope: Scope = NO_SCOPE) -> T:
        """Return once the change is on disk. If it raises, none of it is kept."""
        with explained():
            return await self.writer.submit(change, scope, self._sources, exclusive=False)

    async def write_exclusively(
        self, change: Callable[[ExclusiveUnitOfWork], T], scope: Scope = NO_SCOPE
    ) -> T:
        """Write a change that runs SQL of its own. Presses may have to wait for it."""
        with explained():
            return await self.writer.submit(change, scope, self._sources, exclusive=True)

    async def backup(self, target: Path) -> None:
        with explained():
            await backup.backup(self._runner, target)

    async def copy_from(self, source: "Database", *, replace: bool = False) -> int:
        with explained():
            return await backup.copy(source._runner, self._runner, replace=replace)


def standalone_read(
    url: URL, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    """Read in a worker process. The bot has already opened and migrated `url`."""

    async def read() -> T:
        async with aclosing(InThread(url) if engines.file_of(url) else InLoop(url)) as runner:
            return await _read(runner, lambda connection: query(connection, *args, **kwargs))

    return asyncio.run(read())


async def _read(runner: InThread | InLoop, query: Callable[[Connection], T]) -> T:
    def read(connection: Connection) -> T:
        engines.begin_reading(connection)
        return query(connection)

    with explained():
        return await runner.run(read)


@contextmanager
def explained() -> Iterator[None]:
    """Turn a driver's error into one that tells the host what to do."""
    try:
        yield
    except Exception as error:
        from_driver = type(error).__module__.startswith("asyncpg")
        if not from_driver and not isinstance(error, SQLAlchemyError | OSError):
            raise
        cause = getattr(error, "orig", None) or error
        if getattr(cause, "sqlite_errorname", "").startswith(_DAMAGE):
            raise DamagedDatabase(
                f"{cause}. If it is the right file, replace it with `blackjack restore`."
            ) from error
        if isinstance(cause, ssl.SSLCertVerificationError):
            raise DatabaseProblem(
                f"{cause}. If the server has its own certificate authority, add "
                "sslrootcert=FILE to the URL, with the file that its provider gives you."
            ) from error
        if isinstance(error, IntegrityError | DataError):
            raise RejectedRow(f"{cause}. Run `blackjack audit` to look for damage.") from error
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
    alone: bool = False,
    check: Check | None = None,
) -> AsyncIterator[Database]:
    """Open and migrate a database. `check` may refuse an existing one before it is changed.

    While it is open `for_bot`, it cannot be opened `alone`, nor a SQLite file for a second bot.
    """
    async with (
        _connected(address, check, create=create, lock=for_bot or alone, alone=alone) as database,
        AsyncExitStack() as stack,
    ):
        with explained():
            if file := database.file:
                await _prepare_for_writing(database, file)
            if database.revision != upgrade.revisions()[-1]:
                if database.revision:
                    await database.backup(saved := files.name_for_copy(file, database.revision))
                    log.info("Saved a copy before migrating: %s", saved)
                await database._runner.run(upgrade.upgrade)
            if for_bot and not file:
                await stack.enter_async_context(heartbeat.beating(database._runner))
        yield database


@asynccontextmanager
async def read_database(
    address: str, *, alone: bool = False, check: Check | None = None
) -> AsyncIterator[Database]:
    """Open a database without changing it. One of an older schema is read from a migrated copy."""
    async with _connected(address, check, lock=alone, alone=alone) as database:
        if database.revision == upgrade.revisions()[-1]:
            yield database
            return
        with TemporaryDirectory() as folder:
            await database.backup(file := Path(folder, "casino.db"))
            async with _connected(f"sqlite:///{file}") as migrated:
                migrated.place = database.place
                with explained():
                    await migrated._runner.run(upgrade.upgrade)
                yield migrated


async def back_up(address: str, target: Path) -> None:
    """Copy a database in the schema that it has, so that the version that wrote it can read it."""
    async with _connected(address) as database:
        await database.backup(target)


@asynccontextmanager
async def _connected(
    address: str,
    check: Check | None = None,
    *,
    create: bool = False,
    lock: bool = False,
    alone: bool = False,
) -> AsyncIterator[Database]:
    try:
        database = Database(urls.read_url(address))
    except WrongDatabase as problem:
        problem.place = ""  # An address that cannot be read may hold a password anywhere.
        raise
    with ExitStack() as locks:
        try:
            with explained():
                if file := database.file:
                    _find_file(file, create=create)
                    if lock and files.is_writable(file):
                        locks.enter_context(files.locked(file))
                    files.set_aside_foreign_log(file)
            database.revision = await database.read(upgrade.stored_revision)
            if database.is_new and not create:
                raise WrongDatabase("It holds no casino. Check DATABASE_URL.")
            if database.revision and check:
                await database.read(check)
            if database.revision and alone:
                await database.read(heartbeat.refuse_a_running_bot)
            yield database
        except DatabaseProblem as problem:
            if problem.place is None:
                problem.place = database.place
            raise
        finally:
            await database.writer.close()
            await database.engine.dispose()
            if lock and database.file and database._has_set_log:
                files.stop_using_log(database.file)


async def _prepare_for_writing(database: Database, file: Path) -> None:
    if not files.is_writable(file):
        raise DatabaseProblem(
            "This user may not write to it or to its folder. Change their owner or permissions. "
            "If it is a backup, use `blackjack restore`."
        )
    files.make_private(file)
    async with database.engine.connect() as connection:
        # This is the one statement that gives up at once when the file is busy.
        for tries_left in reversed(range(50)):
            try:
                await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                database._has_set_log = True
                return
            except OperationalError:
                if not tries_left:
                    raise
                await asyncio.sleep(0.1)


def _find_file(file: Path, *, create: bool) -> None:
    if not file.exists():
        if not create:
            raise WrongDatabase("There is no such file. Check DATABASE_URL.")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(files.OWNER_ONLY)
    # If aiosqlite finds this out, its thread may print a traceback as the process ends.
    if file.is_dir() or not os.access(file, os.R_OK):
        raise DatabaseProblem(
            "It is not a file that can be read. Check DATABASE_URL and the permissions."
        )
