"""The `blackjack import` command."""

import base64
import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import fail, with_casino
from bot.core.discord_ids import LARGEST_ID
from bot.settings import read_settings

if TYPE_CHECKING:
    from bot.core.casino import Casino
    from bot.features.imports.reader import BalanceFile


def import_(
    file: Annotated[Path, typer.Argument(help="CSV or JSON: our export, or another bot's.")],
    server: Annotated[int, typer.Option(min=0, max=LARGEST_ID, help="The server's id.")],
    field: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A field that holds money. Repeat it to add several up."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")] = False,
) -> None:
    """Set a server's balances from a file, after a preview."""
    from bot.features.imports.screens import preview_lines, result_lines
    from bot.features.imports.service import Imports
    from bot.terminal.console import Terminal, plain

    async def move_in(casino: "Casino") -> bool:
        preview = await casino[Imports].compare(server, balances)
        terminal.say(f"Into server {server} of the database at {casino.database.place}:")
        terminal.say(plain("\n".join(preview_lines(preview))))
        try:
            if not yes and await terminal.ask("Import? [y/N]") not in ("y", "yes"):
                return False
        except EOFError:
            return False
        await casino[Imports].apply(server, balances)
        terminal.say("\n".join(result_lines(balances, await casino.settings(server))))
        return True

    balances = _balances(file, server, field or [])
    terminal = Terminal()
    if not with_casino(move_in, create=True):
        fail("Nothing was imported. Answer y, or add --yes.")


def _balances(file: Path, server: int, fields: list[str]) -> "BalanceFile":
    """Read the file before the casino is opened, so that the two never share the memory."""
    from bot.features.imports.reader import read_balances
    from bot.features.imports.screens import explaining, field_lines
    from bot.features.imports.service import ON_COMMAND_LINE
    from bot.terminal.console import plain

    with explaining():
        balances = read_balances(
            _read(file), server, max_rows=ON_COMMAND_LINE.rows, bot_id=_bot_id(), fields=fields
        )
    if not balances.chosen:
        unknown = [name for name in fields if name not in balances.fields]
        lines = [
            *(f'The players have no number called "{name}".' for name in unknown),
            "Which numbers are the money?",
            *(f"  {plain(line)}" for line in field_lines(balances.fields)),
            "Nothing was imported. Add --field NAME for each one that counts.",
        ]
        fail("\n".join(lines))
    return balances


def _bot_id() -> int | None:
    """Return the bot's own id, which is the first part of its token, in base 64."""
    token = read_settings().discord_token
    try:
        return int(base64.b64decode(token.split(".")[0] + "==")) if token else None
    except ValueError:
        return None


def _read(file: Path) -> bytes:
    from bot.features.imports.service import ON_COMMAND_LINE

    # One `read(limit)` would reserve all of that memory, however small the file.
    data = io.BytesIO()
    try:
        ON_COMMAND_LINE.check_size(file.stat().st_size)
        with file.open("rb") as stream:
            while piece := stream.read(1 << 20):
                data.write(piece)
                ON_COMMAND_LINE.check_size(data.tell())  # A pipe has no size to check beforehand.
    except MemoryError:
        fail("There is not enough memory to read this file. Split it, and import each part.")
    return data.getvalue()
