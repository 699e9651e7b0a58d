"""The buttons of version 1.0, which name a table only by its owner."""

from bot.discord_ui.commands import tables
from bot.discord_ui.messages.layout import custom_ids_of
from bot.discord_ui.request import Request
from bot.render.button_ids import Action, read_id
from bot.service.bets import Choice
from domain.moves import Move
from storage.tables import TableId


async def move(request: Request, owner_id: int, round_id: int, move: Move) -> None:
    await tables.move(request, _table_id(request, owner_id), round_id, move)


async def hint(request: Request, owner_id: int, round_id: int) -> None:
    await tables.hint(request, _table_id(request, owner_id), round_id)


async def join(request: Request, owner_id: int) -> None:
    """The Hint button beside it says which round's bets the message shows."""
    message = request.interaction.message
    buttons = map(read_id, custom_ids_of(message)) if message else ()
    round_id = next((int(texts[1]) for action, texts in buttons if action is Action.OLD_HINT), 0)
    await tables.bet(request, _table_id(request, owner_id), round_id, None, Choice.AGAIN)


def _table_id(request: Request, owner_id: int) -> TableId:
    return TableId(request.caller.server_id, request.caller.channel_id, owner_id)
