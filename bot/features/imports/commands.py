"""`/casino import`, the menu that chooses its fields, and the button that confirms it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import discord
from cachetools import FIFOCache
from discord import app_commands

from bot.core.refusal import Refused
from bot.discord_ui.app import App
from bot.discord_ui.commands import manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.imports.reader import BalanceFile
from bot.features.imports.screens import (
    CHOOSE_FIELDS,
    IMPORT,
    explaining,
    imported_screen,
    preview_screen,
)
from bot.features.imports.service import IN_DISCORD, Imports
from bot.features.tables.commands.messages import TableMessages
from bot.ui.i18n import N_, _
from bot.ui.screen import Screen

_MOST_HELD = 10


@dataclass
class Upload:
    id: int
    data: bytes
    # Each choice of fields makes a new preview, so that Import applies only what it showed.
    preview_id: int = 0
    file: BalanceFile = field(default_factory=BalanceFile)


class Uploads(FIFOCache[int, Upload]):
    """Only each server's latest file is kept, and only until the bot restarts."""

    def __init__(self, app: App) -> None:
        super().__init__(_MOST_HELD)


def _expired() -> Refused:
    return Refused(_("That preview was used or has expired. Run /casino import again."))


@manager_command(N_("Set balances from a file, after a preview"), name="import")
@app_commands.describe(file=N_("CSV or JSON: our export, or another bot's"))
async def import_(request: Request, file: discord.Attachment) -> Screen:
    IN_DISCORD.check_size(file.size)
    upload = Upload(request.caller.request_id, await file.read())
    screen = await _preview(request, upload, ())
    request.app[Uploads][request.caller.server_id] = upload
    return screen


@handles(CHOOSE_FIELDS, in_place=True, for_managers=True)
async def choose_fields(request: Request, upload_id: int) -> Screen:
    upload = request.app[Uploads].get(request.caller.server_id)
    if not upload or upload.id != upload_id:
        raise _expired()
    fields = [name for place, name in enumerate(upload.file.fields) if str(place) in request.chosen]
    return await _preview(request, upload, fields)


async def _preview(request: Request, upload: Upload, fields: Sequence[str]) -> Screen:
    caller, bot = request.caller, request.interaction.client.user
    with explaining():
        preview = await request.casino[Imports].preview(
            caller.server_id, upload.data, bot.id if bot else None, fields
        )
    upload.preview_id, upload.file = caller.request_id, preview.file
    return preview_screen(preview, upload.id, upload.preview_id)


@handles(IMPORT, in_place=True, for_managers=True)
async def confirm_import(request: Request, preview_id: int) -> Screen:
    imports, server_id = request.casino[Imports], request.caller.server_id
    uploads = request.app[Uploads]
    if server_id not in uploads or uploads[server_id].preview_id != preview_id:
        raise _expired()
    upload = uploads.pop(server_id)
    file = upload.file
    try:
        request.app[TableMessages].show(await imports.apply(server_id, file, request.caller.person))
    except Exception:
        uploads.setdefault(server_id, upload)  # Its preview can be confirmed again.
        raise
    return imported_screen(file, await request.settings())
