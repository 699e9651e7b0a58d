"""`/casino import`, and the button that confirms it."""

import discord
from discord import app_commands

from bot.discord_ui.request import Request, manager_command
from bot.features.imports.screens.faults import explaining
from bot.features.imports.screens.preview import ask_import_screen, imported_screen
from bot.features.imports.service import IN_DISCORD
from bot.ui.i18n import N_
from bot.ui.text import quote


@app_commands.command(name="import", description=N_("Set balances from a file, after a preview"))
@app_commands.describe(file=N_("CSV or JSON: our export, or another bot's"))
@manager_command
async def import_(request: Request, file: discord.Attachment) -> None:
    caller = request.caller
    IN_DISCORD.check_size(file.size)
    data, bot = await file.read(), request.interaction.client.user
    with explaining(quote):
        preview = await request.casino.imports.preview(
            caller.server_id, data, IN_DISCORD, bot.id if bot else None
        )
    request.app.pending_imports.hold(caller, preview.file)
    await request.reply.private(ask_import_screen(preview, caller.request_id))


async def confirm_import(request: Request, preview_id: int) -> None:
    request.check_manager()
    imports, server_id = request.casino.imports, request.caller.server_id
    with request.app.pending_imports.take(server_id, preview_id) as file:
        request.app.table_messages.show(await imports.apply(server_id, file, request.caller.person))
    await request.reply.update(imported_screen(len(file.worths)))
