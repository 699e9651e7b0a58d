"""The operator's commands on the books: audit, export, import, backup and copy."""

import io
import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.common import fail, with_casino

if TYPE_CHECKING:
    from bot.service.casino import Casino
    from storage.audit import Audit

_LARGEST_ID = 2**63 - 1
_FAULTS_SHOWN = 50


def audit() -> None:
    """Check that each balance equals its transfers, and each stake belongs to a live round."""
    _report(with_casino(lambda casino: casino.audit()))


def export(
    what: Literal["balances", "hands"],
    server: Annotated[
        int | None, typer.Option(min=0, max=_LARGEST_ID, help="Only this server's rows.")
    ] = None,
) -> None:
    """Write the balances or the settled hands as CSV, to standard output."""
    from bot.service.exports import CannotWrite, Sheet

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with_casino(lambda casino: casino.exports.write(Sheet(what), server, sys.stdout))
    except CannotWrite as problem:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit tries again
        if isinstance(problem.__cause__, BrokenPipeError):  # as after `| head`
            raise SystemExit(1) from None
        fail(f"Cannot write the export: {problem}. Send it somewhere else.")


def import_(
    file: Annotated[Path, typer.Argument(help="CSV or JSON: our export, or another bot's.")],
    server: Annotated[int, typer.Option(min=0, max=_LARGEST_ID, help="The server's id.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")] = False,
) -> None:
    """Set a server's balances from a file, after a preview."""
    from bot.render.management import preview_lines
    from bot.render.text import count
    from bot.service.imports import ON_COMMAND_LINE
    from bot.terminal.console import IN_TERMINAL, Terminal

    async def move_in(casino: "Casino") -> bool:
        preview = await casino.imports.preview(server, data, ON_COMMAND_LINE)
        terminal.say(f"Into server {server} of the database at {casino.database.place}:")
        terminal.say("\n".join(preview_lines(preview, IN_TERMINAL.quote)))
        try:
            if not yes and await terminal.ask("Import? [y/N]") not in ("y", "yes"):
                return False
        except EOFError:
            return False
        await casino.imports.apply(server, preview.file)
        terminal.say(f"Imported the balances of {count(len(preview.file.worths), 'player')}.")
        return True

    try:
        ON_COMMAND_LINE.check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(ON_COMMAND_LINE.size + 1)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    terminal = Terminal()
    if not with_casino(move_in, create=True):
        fail("Nothing was imported. Answer y, or add --yes.")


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

    _report(with_casino(copy_from, for_bot=True))


def _report(found: "Audit") -> None:
    for fault in found.faults[:_FAULTS_SHOWN]:
        print(fault)
    if found.faults:
        fail(f"The books do not balance. Faults: {len(found.faults):,}. Restore a backup.")
    print(f"The books balance. Accounts: {found.accounts:,}. Transfers: {found.transfers:,}.")
