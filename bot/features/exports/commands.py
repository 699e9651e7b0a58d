"""`/casino export`."""

from discord import app_commands

from bot.discord_ui.commands import choices, manager_command
from bot.discord_ui.request import Request
from bot.features.exports.service import Exports, Sheet
from bot.ui.i18n import N_, _
from bot.ui.screen import Screen

_SHEETS = (N_("balances"), N_("hands"), N_("transfers"), N_("tournaments"))


@manager_command(N_("Get this server's balances, hands, transfers or tournaments as CSV"))
@app_commands.describe(what=N_("One row for each player, hand, movement of chips or entrant"))
@app_commands.choices(what=choices({name: name for name in _SHEETS}))
async def export(request: Request, what: str = "balances") -> Screen:
    request.check_may_attach()
    exports, server_id = request.casino[Exports], request.caller.server_id
    file = await exports.file(Sheet(what), server_id)
    await exports.log(request.caller, Sheet(what))
    advice = _("Open ids as text: a spreadsheet rounds numbers that long.")
    return Screen([advice, file])
