"""`/casino import`, and the button that confirms it."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from cachetools import FIFOCache
from discord import app_commands

from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.discord_ui.app import App
from bot.discord_ui.commands import casino_commands, manager_command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.imports.reader import BalanceFile
from bot.features.imports.screens.faults import explaining
from bot.features.imports.screens.preview import IMPORT, ask_import_screen, imported_screen
from bot.features.imports.service import IN_DISCORD, Imports
from bot.features.tables.commands.messages import TableMessages
from bot.ui.i18n import N_, _
from bot.ui.text import quote

_MOST_HELD = 10


class PendingImports:
    """Only each server's latest preview is kept, and only until the bot restarts."""

    def __init__(self, app: App) -> None:
        self._held = FIFOCache[int, tuple[int, BalanceFile]](_MOST_HELD)

    def hold(self, caller: Caller, file: BalanceFile) -> None:
        self._held[caller.server_id] = (caller.request_id, file)

    @contextmanager
    def take(self, server_id: int, preview_id: int) -> Iterator[BalanceFile]:
        """If the import fails, its preview can be confirmed again."""
        if server_id not in self._held or self._held[server_id][0] != preview_id:
            raise Refused(_("That preview was used or has expired. Run /casino import again."))
        held = self._held.pop(server_id)
        try:
            yield held[1]
        except Exception:
            self._held.setdefault(server_id, held)
            raise


@casino_commands.command(name="import", description=N_("Set balances from a file, after a preview"))
@app_commands.describe(file=N_("CSV or JSON: our export, or another bot's"))
@manager_command
async def import_(request: Request, file: discord.Attachment) -> None:
    caller = request.caller
    IN_DISCORD.check_size(file.size)
    data, bot = await file.read(), request.interaction.client.user
    with explaining(quote):
        preview = await request.casino[Imports].preview(
            caller.server_id, data, IN_DISCORD, bot.id if bot else None
        )
    request.app[PendingImports].hold(caller, preview.file)
    await request.reply.private(ask_import_screen(preview, caller.request_id))


@handles(IMPORT)
async def confirm_import(request: Request, preview_id: int) -> None:
    request.check_manager()
    imports, server_id = request.casino[Imports], request.caller.server_id
    with request.app[PendingImports].take(server_id, preview_id) as file:
        request.app[TableMessages].show(await imports.apply(server_id, file, request.caller.person))
    await request.reply.update(imported_screen(len(file.worths)))
