"""`/fair`."""

from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.reply import send_with
from bot.discord_ui.request import Request
from bot.features.fairness.screens import fairness_screen, proof_file
from bot.features.fairness.service import Proofs
from bot.ui.i18n import N_


@command(N_("Check that the shuffle is fair"))
@app_commands.describe(
    seal=N_("The start of an older shoe's seal"), solo=N_("Your own table, or the shared one")
)
async def fair(request: Request, seal: str | None = None, solo: bool | None = None) -> None:
    found = await request.casino[Proofs].fairness(request.caller, seal, solo=solo)
    file = (
        proof_file(found.proof) if found.proof and request.reply.permissions.attach_files else None
    )
    await send_with(file, lambda shown: fairness_screen(found, shown), request.reply.private)
