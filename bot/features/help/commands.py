"""`/help`."""

from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request
from bot.features.help.screens import help_screen
from bot.ui.i18n import N_


@app_commands.command(name="help", description=N_("Learn to play, in one screen"))
@command
async def help_(request: Request) -> None:
    settings = await request.casino.settings(request.caller.server_id)
    await request.reply.private(help_screen(settings, for_manager=request.is_manager))
