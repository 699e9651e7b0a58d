from discord import app_commands

from bot.discord_ui.messages import pictures
from bot.discord_ui.messages.styles import send_with
from bot.discord_ui.request import Request, command
from bot.render.proofs import fairness_screen, proof_file
from bot.render.rules import help_screen, rules_screen


@app_commands.command(name="help", description="Learn to play, in one screen")
@command
async def help_(request: Request) -> None:
    house = await request.casino.records.house(request.caller.server_id)
    await request.reply.private(help_screen(house))


@app_commands.command(description="See this table's rules, house edge and strategy chart")
@command
async def rules(request: Request) -> None:
    house = await request.casino.records.house(request.caller.server_id)
    strategy = await request.casino.coach.strategy(house.rules)
    chart = (
        await pictures.strategy(strategy.chart) if request.reply.permissions.attach_files else None
    )
    await send_with(
        chart, lambda shown: rules_screen(house, strategy, shown), request.reply.private
    )


@app_commands.command(description="Check that the shuffle is fair")
@app_commands.describe(
    seal="The start of an older shoe's seal", solo="Your own table, or the shared one"
)
@command
async def fair(request: Request, seal: str | None = None, solo: bool | None = None) -> None:
    found = await request.casino.records.fairness(request.caller, seal, solo=solo)
    file = (
        proof_file(found.proof) if found.proof and request.reply.permissions.attach_files else None
    )
    await send_with(file, lambda shown: fairness_screen(found, shown), request.reply.private)
