"""Finding the handler that the id of a button or a form names."""

from collections.abc import Callable
from typing import Any

from bot.core.refusal import Refused, unknown_button
from bot.discord_ui.commands import confirmations, history, statements, tips
from bot.discord_ui.request import Handler, Request
from bot.features.economy import commands as economy
from bot.features.imports import commands as imports
from bot.features.leaderboards import commands as leaderboards
from bot.features.management.commands import management
from bot.features.moderation import commands as moderation
from bot.features.privacy import commands as privacy
from bot.features.rewards.commands import shop as rewards
from bot.features.tables.commands import play as tables
from bot.features.tables.service.bets import Choice
from bot.features.tournaments.commands import tournaments
from bot.features.training.commands import challenge, practice
from bot.ui.button_ids import Action, read_id, read_puzzle, read_table_id
from domain.moves import Move
from domain.stats.leaderboards import Board, Period

# Each action has a handler, and a function to read each of the handler's arguments.
_HANDLERS: dict[Action, tuple[Handler[...], list[Callable[[str], Any]]]] = {
    Action.MOVE: (tables.move, [read_table_id, int, Move]),
    Action.HINT: (tables.hint, [read_table_id, int]),
    Action.BET: (tables.bet, [read_table_id, int, int, Choice]),
    Action.ASK_BET: (tables.ask_bet, [read_table_id]),
    Action.TYPED_BET: (tables.typed_bet, [read_table_id]),
    Action.REJOIN: (tables.rejoin, [int, int]),
    Action.FIRST_BET: (tables.first_bet, [int]),
    Action.KEEP_WAITING: (tables.keep_waiting, []),
    Action.TAKE_BACK: (tables.take_back, []),
    Action.GO_SOLO: (tables.go_solo, []),
    Action.TOP_UP: (economy.top_up, []),
    Action.BUY: (rewards.buy, [int, int, int]),
    Action.BOARD: (leaderboards.turn_leaderboard, [Board, Period, int, int, int, str]),
    Action.HISTORY: (history.turn_history, [int]),
    Action.STATEMENT: (statements.statement, [int]),
    Action.TURN_STATEMENT: (statements.turn_statement, [int, int]),
    Action.RESET: (moderation.confirm_reset, [int]),
    Action.DAILY: (economy.claim_daily, []),
    Action.TIPS_OFF: (tips.turn_off, []),
    Action.TIPS_ON: (tips.turn_on, []),
    Action.CHALLENGE: (challenge.resume, [int]),
    Action.CHALLENGE_MOVE: (challenge.answer, [int, int, Move]),
    Action.SHARE: (challenge.share, [int]),
    Action.START_PRACTICE: (practice.start, []),
    Action.PRACTICE: (practice.deal_next, []),
    Action.PRACTICE_MOVE: (practice.answer, [int, read_puzzle, Move]),
    Action.PROGRESS: (practice.progress, []),
    Action.MY_DATA: (privacy.my_data, []),
    Action.ASK_DELETE: (privacy.ask_delete, []),
    Action.DELETE: (privacy.delete, []),
    Action.ASK_BREAK: (privacy.ask_break, []),
    Action.ASK_LONG_BREAK: (privacy.ask_long_break, [int]),
    Action.BREAK: (privacy.take_break, [int]),
    Action.CANCEL: (confirmations.cancel, []),
    Action.SEASON: (management.confirm_season, [int]),
    Action.IMPORT: (imports.confirm_import, [int]),
    Action.ENTER: (tournaments.enter, [int]),
    Action.ACCEPT_DUEL: (tournaments.accept, [int]),
    Action.DECLINE_DUEL: (tournaments.decline, [int]),
}


async def press(request: Request, custom_id: str) -> None:
    try:
        action, texts = read_id(custom_id)
        handler, readers = _HANDLERS[action]
        arguments = [read(text) for read, text in zip(readers, texts, strict=True)]
    except ValueError:
        raise Refused(unknown_button()) from None
    await handler(request, *arguments)
