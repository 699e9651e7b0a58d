"""`/rules`."""

from discord import app_commands

from bot.discord_ui import pictures
from bot.discord_ui.request import Request, command
from bot.features.coach.screens.rules import rules_screen
from bot.features.tables.commands.styles import send_with
from bot.ui.i18n import N_


@app_commands.command(description=N_("See this server's rules, your odds and the best moves"))
@command
async def rules(request: Request) -> None:
    settings = await request.casino.management.settings(request.caller.server_id)
    owner_id = request.caller.queue_owner
    strategy = await request.casino.coach.strategy(settings.rules, owner_id)
    chart = None
    if request.reply.permissions.attach_files:
        chart = await pictures.strategy(request.casino.queues.charts, owner_id, strategy.chart)
    await send_with(
        chart, lambda shown: rules_screen(settings, strategy, shown), request.reply.private
    )
