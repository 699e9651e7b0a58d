"""`/casino export`."""

from discord import app_commands

from bot.core.server_log import Event
from bot.discord_ui.commands.choices import choices
from bot.discord_ui.request import Request, manager_command
from bot.features.exports.service import Sheet
from bot.render.exports import export_screen
from bot.ui.i18n import N_


@app_commands.command(
    description=N_("Get this server's balances, hands, transfers or tournaments as CSV")
)
@app_commands.describe(what=N_("One row for each player, hand, movement of chips or entrant"))
@app_commands.choices(
    what=choices(
        {
            "balances": N_("balances"),
            "hands": N_("hands"),
            "transfers": N_("transfers"),
            "tournaments": N_("tournaments"),
        }
    )
)
@manager_command
async def export(request: Request, what: str = "balances") -> None:
    request.check_may_attach()
    exports, server_id = request.casino.exports, request.caller.server_id
    file = await exports.file(Sheet(what), server_id)
    await request.casino.server_log.record(request.caller, Event.EXPORT, sheet=what)
    await request.reply.private(export_screen(file))
