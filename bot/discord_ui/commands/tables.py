from contextlib import suppress

from discord import app_commands

from bot.discord_ui.messages.failures import CALL_FAILED
from bot.discord_ui.messages.layout import version_of
from bot.discord_ui.request import Interaction, Request, command
from bot.render import tables as words
from bot.render.coach import hint_screen
from bot.render.i18n import N_
from bot.render.suggestions import bet_suggestions
from bot.service.refusals import StalePress
from bot.service.tables import Placed, Seating
from domain.economy.server_settings import PERSONAL
from domain.errors import IllegalMove, RoundOver, SeatDone
from domain.moves import Move
from storage.tables import TableId


@app_commands.command(description=N_("Play a hand of blackjack"))
@app_commands.describe(
    bet=N_("Such as 50, 1k, half or all. Left out, it is your last bet"),
    solo=N_("Play at a table of your own"),
)
@command
async def blackjack(request: Request, bet: str | None = None, solo: bool = False) -> None:
    await _seat(request, await request.casino.tables.bet(request.caller, bet, solo=solo))


@blackjack.autocomplete("bet")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    server_id = interaction.guild_id or PERSONAL
    balance = await interaction.client.app.casino.economy.balance(server_id, interaction.user.id)
    suggestions = bet_suggestions(typed, balance)
    return [app_commands.Choice(name=label, value=value) for label, value in suggestions]


async def join(request: Request, table_id: TableId) -> None:
    placed = await request.casino.tables.bet(
        request.caller, solo=bool(table_id.owner_id), pressed=True
    )
    await _seat(request, placed)


async def move(request: Request, table_id: TableId, round_id: int, move: Move) -> None:
    tables, table_messages = request.casino.tables, request.app.table_messages
    message = request.interaction.message
    assert message
    shown = version_of(message)
    try:
        view, *others = await tables.play(request.caller, table_id, round_id, move, shown)
    except (StalePress, RoundOver, IllegalMove, SeatDone):
        # An edit may have failed. Without a redraw, the player would be stuck on old cards.
        latest = await tables.look(table_id, round_id)
        if latest and latest.version > shown:
            await table_messages.update(latest, request.reply, message.id)
        raise
    table_messages.show(others)
    await table_messages.update(view, request.reply, message.id)


async def hint(request: Request, table_id: TableId, round_id: int) -> None:
    question = await request.casino.tables.ask_hint(request.caller, table_id, round_id)
    await request.reply.private(hint_screen(await request.casino.coach.hint(question)))


async def take_back(request: Request) -> None:
    amount, changed = await request.casino.tables.take_back(request.caller)
    request.app.table_messages.show(changed)
    await request.reply.update(words.taken_back_screen(amount))


async def go_solo(request: Request) -> None:
    placed, changed = await request.casino.tables.go_solo(request.caller)
    request.app.table_messages.show(changed)
    await request.app.table_messages.post(placed.round, request.reply)


async def _seat(request: Request, placed: Placed) -> None:
    table_messages, pressed = request.app.table_messages, request.interaction.message
    seating, view, reply = placed.seating, placed.round, request.reply
    pressed_table = pressed if pressed and pressed.id == view.message_id else None
    if seating is Seating.OPENED or (seating is Seating.RESUMED and not pressed_table):
        await table_messages.post(view, reply)
    elif seating is Seating.JOINED and pressed_table:
        await table_messages.update(view, reply, pressed_table.id)
    else:
        table_messages.show([view])
        with suppress(*CALL_FAILED):  # the bet stands, and the table shows it
            await reply.private(words.seating_screen(placed, may_post=reply.may_post))
