"""`/help`."""

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request
from bot.features.help.screens import help_screen
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@command(N_("Learn to play, in one screen"), name="help")
async def help_(request: Request) -> Screen:
    return help_screen(await request.settings(), for_manager=request.is_manager)
