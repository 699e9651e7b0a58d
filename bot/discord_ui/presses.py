"""From a button's id to its handler."""

from collections.abc import Callable
from typing import Any

from bot.discord_ui.commands import bank, casino, privacy, records, table
from bot.discord_ui.request import Handler, Request
from bot.render.button_ids import Action, read_id
from bot.service.refusals import UnknownButton
from domain.boards import Board, Period
from domain.moves import Move

# Each handler, and what reads each of its arguments.
_HANDLERS: dict[Action, tuple[Handler[...], list[Callable[[str], Any]]]] = {
    Action.MOVE: (table.move, [int, int, Move]),
    Action.HINT: (table.hint, [int, int]),
    Action.JOIN: (table.join, [int]),
    Action.TAKE_BACK: (table.take_back, []),
    Action.GO_SOLO: (table.go_solo, []),
    Action.TOP_UP: (bank.top_up, []),
    Action.BOARD: (records.turn_leaderboard, [Board, Period, int, int, int, str]),
    Action.HISTORY: (records.turn_history, [int]),
    Action.MY_DATA: (privacy.my_data, []),
    Action.ASK_DELETE: (privacy.ask_delete, []),
    Action.DELETE: (privacy.delete, []),
    Action.ASK_BREAK: (privacy.ask_break, []),
    Action.BREAK: (privacy.take_break, [int]),
    Action.CANCEL: (privacy.cancel, []),
    Action.SEASON: (casino.confirm_season, [int]),
    Action.IMPORT: (casino.confirm_import, [int]),
}


async def press(request: Request, custom_id: str) -> None:
    try:
        action, texts = read_id(custom_id)
        handler, readers = _HANDLERS[action]
        arguments = [read(text) for read, text in zip(readers, texts, strict=True)]
    except ValueError:
        raise UnknownButton from None
    await handler(request, *arguments)
