"""The buttons of a hand in play: its moves and its hint, and the tip that may follow it."""

from contextlib import suppress
from dataclasses import replace

from bot.core.caller import Caller
from bot.core.work_queue import NotDone
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.coach.commands import turn_tips_off
from bot.features.coach.screens.advice import hint_screen
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.tips import Tips
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.commands.presses import (
    guarded,
    redraw_if_stale,
    redrawing_if_stale,
)
from bot.features.tables.screens import actions
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.tables import Tables
from domain.errors import RoundOver
from domain.moves import INSURANCE_MOVES, Move
from domain.views import Phase
from storage.db.errors import DatabaseProblem
from storage.tables import TableId


@handles(actions.MOVE)
async def move(request: Request, table_id: TableId, round_id: int, move: Move) -> None:
    caller, tables, version = request.caller, request.casino[Tables], request.shown_version
    with guarded(request) as tap:
        async with redrawing_if_stale(request, table_id, round_id):
            view, *others = await tables.play(caller, table_id, round_id, move, version)
            tap.changes_buttons = move in INSURANCE_MOVES or _ends_a_hand(view, caller, move)
            await request.app[TableMessages].update(view, request.reply, others)
            if view.phase is Phase.OVER and view.lone_seat and view.settings.hints:
                request.app.background.start(_add_tip(request, view))


@handles(actions.HINT)
async def hint(request: Request, table_id: TableId, round_id: int) -> None:
    async with redrawing_if_stale(request, table_id, round_id):
        question, view = await request.casino[Tables].ask_hint(request.caller, table_id, round_id)
        hint = await request.casino[Coach].hint(question)
        if view.lone_seat:
            await request.app[TableMessages].update(replace(view, note=hint), request.reply)
        else:
            await request.reply.private(hint_screen(hint))


@handles(actions.LOOK)
async def look(request: Request, table_id: TableId, round_id: int) -> None:
    if not await redraw_if_stale(request, table_id, round_id):
        raise RoundOver


# This button is on a table, so its answer must not replace the pressed message.
handles(actions.NO_TIPS)(turn_tips_off)


def _ends_a_hand(view: TableView, caller: Caller, move: Move) -> bool:
    """After a split, the next hand's buttons follow at once."""
    assert view.game
    (seat,) = [seat for seat in view.game.seats if seat.player_id == caller.person.id]
    active = next((hand for hand in seat.hands if hand.is_active), None)
    if active is None or move not in (Move.HIT, Move.SPLIT):
        return True
    # A hand that goes on after a hit has three cards, and one that has just begun has two.
    if move is Move.HIT:
        return len(active.cards) == 2
    return any(hand.total == 21 for hand in seat.hands)


async def _add_tip(request: Request, view: TableView) -> None:
    """The result never waits for its tip, which comes a moment later or not at all."""
    assert view.game
    (state,) = view.seat_states.values()
    with suppress(NotDone, DatabaseProblem):
        tips = request.casino[Tips]
        if verdict := await tips.for_round(request.caller, state.decisions, view.game.rules):
            noted = replace(view, note=verdict, just_ended=False)
            request.app[TableMessages].add_note(noted, request.reply)
