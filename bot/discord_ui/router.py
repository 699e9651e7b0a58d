"""From a button's id to its handler."""

from collections.abc import Callable
from typing import Any

from bot.discord_ui.commands import economy, history, leaderboards, management, privacy, tables
from bot.discord_ui.request import Handler, Request
from bot.render.button_ids import Action, read_id, read_table_id
from bot.service.refusals import UnknownButton
from domain.moves import Move
from domain.stats.leaderboards import Board, Period
from storage.tables import TableId


def _by_owner(handler: Handler[...]) -> Handler[...]:
    """Adapt a handler to an old button, which names its table only by the owner."""

    async def resolved(request: Request, owner_id: int, *arguments: object) -> None:
        table_id = TableId(request.caller.server_id, request.caller.channel_id, owner_id)
        await handler(request, table_id, *arguments)

    return resolved


# Each action has a handler, and a function to read each of the handler's arguments.
_HANDLERS: dict[Action, tuple[Handler[...], list[Callable[[str], Any]]]] = {
    Action.MOVE: (tables.move, [read_table_id, int, Move]),
    Action.HINT: (tables.hint, [read_table_id, int]),
    Action.JOIN: (tables.join, [read_table_id]),
    Action.OLD_MOVE: (_by_owner(tables.move), [int, int, Move]),
    Action.OLD_HINT: (_by_owner(tables.hint), [int, int]),
    Action.OLD_JOIN: (_by_owner(tables.join), [int]),
    Action.TAKE_BACK: (tables.take_back, []),
    Action.GO_SOLO: (tables.go_solo, []),
    Action.TOP_UP: (economy.top_up, []),
    Action.BOARD: (leaderboards.turn_leaderboard, [Board, Period, int, int, int, str]),
    Action.HISTORY: (history.turn_history, [int]),
    Action.MY_DATA: (privacy.my_data, []),
    Action.ASK_DELETE: (privacy.ask_delete, []),
    Action.DELETE: (privacy.delete, []),
    Action.ASK_BREAK: (privacy.ask_break, []),
    Action.ASK_LONG_BREAK: (privacy.ask_long_break, [int]),
    Action.BREAK: (privacy.take_break, [int]),
    Action.CANCEL: (privacy.cancel, []),
    Action.SEASON: (management.confirm_season, [int]),
    Action.IMPORT: (management.confirm_import, [int]),
}


async def press(request: Request, custom_id: str) -> None:
    try:
        action, texts = read_id(custom_id)
        handler, readers = _HANDLERS[action]
        arguments = [read(text) for read, text in zip(readers, texts, strict=True)]
    except ValueError:
        raise UnknownButton from None
    await handler(request, *arguments)
