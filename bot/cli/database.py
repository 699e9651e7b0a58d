"""`blackjack audit`, `blackjack backup`, `blackjack restore` and `blackjack copy`."""

import asyncio
import os
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import fail, with_casino
from bot.settings import read_settings
from storage.db.errors import DatabaseProblem

if TYPE_CHECKING:
    from storage.audit import Audit

_FAULTS_SHOWN = 50


def audit() -> None:
    """Check the books. Each balance must equal its transfers, and each stake be in play."""
    _print_audit(with_casino(lambda casino: casino.audit()))


def backup(
    file: Annotated[str, typer.Argument(help="A new file, or a folder/ for one.")] = ".",
) -> None:
    """Take a consistent copy of the database, as a SQLite file. The bot may be running."""
    from storage.db.database import back_up

    target = _expand_home(file)
    if target.is_dir() or file.endswith(("/", os.sep)):
        target /= f"blackjack-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if target.is_symlink() or target.exists():
        fail(f"{target} exists already. Name a new file.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=target.parent).close()
    except OSError as error:
        fail(f"Cannot write in {target.parent}: {error.strerror}. Name another folder.")
    asyncio.run(back_up(read_settings().database_url, target))
    print(f"Saved {target}")


def restore(file: Annotated[Path, typer.Argument(help="A backup. It is only read.")]) -> None:
    """Replace the casino with a backup. A copy of what was there is kept. Stop the bot first."""
    from bot.hosting.opening import open_casino, read_casino
    from bot.hosting.service import Hosting
    from storage.db.restore import restore as replace_with

    async def run() -> "Audit":
        async with AsyncExitStack() as stack:
            try:
                source = await stack.enter_async_context(read_casino(f"sqlite:///{path}"))
                faults = (await source.audit()).faults
            except DatabaseProblem as problem:
                # The rest of the message is advice for a bad DATABASE_URL.
                cause = str(problem).partition(". ")[0]
                fail(f"Cannot restore {file}: {cause}. Nothing was changed. Name another backup.")
            if faults:
                fail(f"{file} fails its audit. {faults[0]} Nothing was changed. Try an older one.")
            kept = await replace_with(source.database, address)
        if kept:
            print(f"The casino that was there is now {kept}")
        async with open_casino(address, create=False) as casino:
            players = await casino[Hosting].count_players()
            print(f"Restored {file} to {casino.database.place}. Players: {players:,}.")
            return await casino.audit()

    address, path = read_settings().database_url, _expand_home(file).absolute()
    _print_audit(asyncio.run(run()))


def copy(
    target: Annotated[str, typer.Argument(help="An empty database's URL, such as postgresql://…")],
) -> None:
    """Copy the casino into an empty database, and audit the copy. Stop the bot first."""
    from bot.hosting.opening import read_casino
    from storage.audit import audit as check_books
    from storage.db.backup import refuse_a_casino
    from storage.db.database import open_database

    async def run() -> "Audit":
        async with (
            read_casino(address, alone=True) as source,
            open_database(target, check=refuse_a_casino) as database,
        ):
            rows = await database.copy_from(source.database)
            print(f"Copied {rows:,} rows to {database.place}. Point DATABASE_URL there.")
            return await database.read(check_books)

    address = read_settings().database_url
    _print_audit(asyncio.run(run()))


def _print_audit(found: "Audit") -> None:
    for fault in found.faults[:_FAULTS_SHOWN]:
        print(fault)
    if found.faults:
        fail(f"The books do not balance. Faults: {len(found.faults):,}. Restore a backup.")
    print(f"The books balance. Accounts: {found.accounts:,}. Transfers: {found.transfers:,}.")


def _expand_home(name: str | Path) -> Path:
    """The shells of Windows, and hosting panels, pass `~` on as it is."""
    return Path(os.path.expanduser(name))  # noqa: PTH111
