"""The `blackjack import` command."""

import base64
import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from bot.cli.common import fail, settings, with_casino
from bot.core.discord_ids import LARGEST_ID
from bot.features.imports.service import Imports

if TYPE_CHECKING:
    from bot.core.casino import Casino


def import_(
    file: Annotated[Path, typer.Argument(help="CSV or JSON: our export, or another bot's.")],
    server: Annotated[int, typer.Option(min=0, max=LARGEST_ID, help="The server's id.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")] = False,
) -> None:
    """Set a server's balances from a file, after a preview."""
    from bot.features.imports.screens.faults import explaining
    from bot.features.imports.screens.preview import done, preview_lines
    from bot.features.imports.service import ON_COMMAND_LINE
    from bot.terminal.console import IN_TERMINAL, Terminal

    async def move_in(casino: "Casino") -> bool:
        with explaining(IN_TERMINAL.quote):
            preview = await casino[Imports].preview(server, data, ON_COMMAND_LINE, _bot_id())
        terminal.say(f"Into server {server} of the database at {casino.database.place}:")
        terminal.say("\n".join(preview_lines(preview, IN_TERMINAL.quote)))
        try:
            if not yes and await terminal.ask("Import? [y/N]") not in ("y", "yes"):
                return False
        except EOFError:
            return False
        await casino[Imports].apply(server, preview.file)
        terminal.say(done(len(preview.file.worths)))
        return True

    try:
        ON_COMMAND_LINE.check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = _read(stream, ON_COMMAND_LINE.size)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except MemoryError:
        fail("There is not enough memory to read this file. Split it, and import each part.")
    terminal = Terminal()
    if not with_casino(move_in, create=True):
        fail("Nothing was imported. Answer y, or add --yes.")


def _bot_id() -> int | None:
    """Return the bot's own id, which is the first part of its token, in base 64."""
    token = settings().discord_token
    try:
        return int(base64.b64decode(token.split(".")[0] + "==")) if token else None
    except ValueError:
        return None


def _read(stream: BinaryIO, limit: int) -> bytes:
    """Read until just past the limit, since a pipe has no size to check beforehand."""
    # One `read(limit)` would reserve all of that memory, however small the file.
    data = io.BytesIO()
    while data.tell() <= limit and (piece := stream.read(1 << 20)):
        data.write(piece)
    return data.getvalue()
