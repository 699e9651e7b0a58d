"""`/casino import`, the menu that chooses its fields, and the button that confirms it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord
from cachetools import FIFOCache
from discord import app_commands

from bot.core.refusal import Refused
from bot.discord_ui.app import App
from bot.discord_ui.commands import casino_commands, manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.imports.reader import BalanceFile
from bot.features.imports.screens.faults import explaining
from bot.features.imports.screens.preview import (
    CHOOSE_FIELDS,
    IMPORT,
    imported_screen,
    preview_screen,
)
from bot.features.imports.service import IN_DISCORD, Imports
from bot.features.tables.commands.messages import TableMessages
from bot.ui.i18n import N_, _
from bot.ui.screen import Screen
from bot.ui.text import quote

_MOST_HELD = 10


@dataclass
class Upload:
    id: int
    data: bytes
    # Each choice of fields makes a new preview, so that Import applies only what it showed.
    preview_id: int = 0
    file: BalanceFile = field(default_factory=BalanceFile)


class PendingImports:
    """Only each server's latest file is kept, and only until the bot restarts."""

    def __init__(self, app: App) -> None:
        self._held = FIFOCache[int, Upload](_MOST_HELD)

    def hold(self, server_id: int, upload: Upload) -> None:
        self._held[server_id] = upload

    def find(self, server_id: int, upload_id: int) -> Upload:
        upload = self._held.get(server_id)
        if not upload or upload.id != upload_id:
            raise _expired()
        return upload

    @contextmanager
    def take(self, server_id: int, preview_id: int) -> Iterator[BalanceFile]:
        """If the import fails, its preview can be confirmed again."""
        if server_id not in self._held or self._held[server_id].preview_id != preview_id:
            raise _expired()
        upload = self._held.pop(server_id)
        try:
            yield upload.file
        except Exception:
            self._held.setdefault(server_id, upload)
            raise


def _expired() -> Refused:
    return Refused(_("That preview was used or has expired. Run /casino import again."))


@casino_commands.command(name="import", description=N_("Set balances from a file, after a preview"))
@app_commands.describe(file=N_("CSV or JSON: our export, or another bot's"))
@manager_command
async def import_(request: Request, file: discord.Attachment) -> None:
    IN_DISCORD.check_size(file.size)
    upload = Upload(request.caller.request_id, await file.read())
    screen = await _preview(request, upload, ())
    request.app[PendingImports].hold(request.caller.server_id, upload)
    await request.reply.private(screen)


@handles(CHOOSE_FIELDS)
async def choose_fields(request: Request, upload_id: int) -> None:
    request.check_manager()
    upload = request.app[PendingImports].find(request.caller.server_id, upload_id)
    fields = [name for place, name in enumerate(upload.file.fields) if str(place) in request.chosen]
    await request.reply.update(await _preview(request, upload, fields))


async def _preview(request: Request, upload: Upload, fields: Sequence[str]) -> Screen:
    caller, bot = request.caller, request.interaction.client.user
    with explaining(quote):
        preview = await request.casino[Imports].preview(
            caller.server_id, upload.data, IN_DISCORD, bot.id if bot else None, fields
        )
    upload.preview_id, upload.file = caller.request_id, preview.file
    return preview_screen(preview, upload.id, upload.preview_id)


@handles(IMPORT)
async def confirm_import(request: Request, preview_id: int) -> None:
    request.check_manager()
    imports, server_id = request.casino[Imports], request.caller.server_id
    with request.app[PendingImports].take(server_id, preview_id) as file:
        request.app[TableMessages].show(await imports.apply(server_id, file, request.caller.person))
    scale = await imports.out_of_scale(server_id, file)
    await request.reply.update(imported_screen(len(file.worths), scale))
