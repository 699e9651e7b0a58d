"""`blackjack backup` and `blackjack copy`."""

import os
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.audit import print_audit
from bot.cli.common import fail, with_casino

if TYPE_CHECKING:
    from bot.service.casino import Casino
    from storage.audit import Audit


def backup(
    file: Annotated[str, typer.Argument(help="A new file, or a folder/ for one.")] = ".",
) -> None:
    """Take a consistent copy of the database, as a SQLite file. The bot may be running."""
    target = Path(file)
    if target.is_dir() or file.endswith(("/", os.sep)):
        target /= f"blackjack-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if target.exists():
        fail(f"{target} exists already. Name a new file.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=target.parent).close()
    except OSError as error:
        fail(f"Cannot write in {target.parent}: {error.strerror}. Name another folder.")
    with_casino(lambda casino: casino.database.backup(target))
    print(f"Saved {target}")


def copy(
    target: Annotated[str, typer.Argument(help="An empty database's URL, such as postgresql://…")],
) -> None:
    """Copy the casino into an empty database, and audit the copy. Stop the bot first."""
    from bot.service.casino import open_casino

    async def copy_from(source: "Casino") -> "Audit":
        async with open_casino(target) as casino:
            rows = await casino.database.copy_from(source.database)
            print(f"Copied {rows:,} rows to {casino.database.place}. Point DATABASE_URL there.")
            return await casino.audit()

    print_audit(with_casino(copy_from, for_bot=True))
