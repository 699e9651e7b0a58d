"""`/blackjack`, and the buttons of a table and of a waiting bet."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from discord import app_commands

from bot.core.refusal import Refused
from bot.discord_ui.commands import command
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.layout import version_of
from bot.discord_ui.request import Interaction, Request, caller_of
from bot.discord_ui.router import handles
from bot.features.coach.screens.advice import hint_screen
from bot.features.coach.service.coach import Coach
from bot.features.economy.screens.economy import top_up_button
from bot.features.economy.service.economy import Economy
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.commands.tips import follow_with_tip
from bot.features.tables.screens import waiting
from bot.features.tables.screens.actions import (
    ASK_BET,
    BET,
    FIRST_BET,
    GO_SOLO,
    HINT,
    KEEP_WAITING,
    MOVE,
    REJOIN,
    TAKE_BACK,
    TYPED_BET,
)
from bot.features.tables.screens.buttons import bet_form
from bot.features.tables.screens.suggestions import bet_suggestions
from bot.features.tables.service.bets import Choice, Placed, Seating, ShownBet
from bot.features.tables.service.delivery import Pressed, TableView, is_just_posted
from bot.features.tables.service.presses import DoubleClick, StalePress
from bot.features.tables.service.tables import Tables
from bot.locales import language_of
from bot.ui.i18n import N_, using
from domain.chips import CHIP, Chips
from domain.economy.accounts import Broke
from domain.errors import AlreadyBet, IllegalMove, RoundOver, SeatDone
from domain.moves import Move
from storage.tables import TableId


@app_commands.command(description=N_("Play a hand of blackjack"))
@app_commands.describe(
    bet=N_("Such as 50, 1k, half or all. Left out, it is your last bet"),
    solo=N_("Play at a table of your own"),
    private=N_("Play where only you can see. I remember this until you change it"),
)
@command
async def blackjack(
    request: Request, bet: str | None = None, solo: bool = False, private: bool | None = None
) -> None:
    async with _offering_ways_out(request):
        placed = await request.casino[Tables].bet(
            request.caller, bet, solo=solo, private=private, may_post=request.reply.may_post
        )
    await _show(request, placed)
    if bet and placed.seating is Seating.RESUMED:
        with suppress(*CALL_FAILED):
            await request.reply.private(waiting.no_bet_screen())


@blackjack.autocomplete("bet")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    caller, economy = caller_of(interaction), interaction.client.app.casino[Economy]
    balance = await economy.balance(caller.server_id, caller.person.id)
    with using(language_of(caller.language)):
        suggestions = bet_suggestions(typed, balance)
    return [app_commands.Choice(name=label, value=value) for label, value in suggestions]


@handles(BET)
async def bet(
    request: Request, table_id: TableId, round_id: int, amount: Chips, choice: Choice
) -> None:
    await _bet_by_press(request, table_id, ShownBet(round_id, amount, choice), _pressed(request))


@handles(FIRST_BET)
async def first_bet(request: Request, amount: Chips) -> None:
    """The button under `/help` does what the typed command would."""
    text, may_post = str(amount // CHIP), request.reply.may_post
    async with _offering_ways_out(request):
        placed = await request.casino[Tables].bet(request.caller, text, may_post=may_post)
    await _show(request, placed)


@handles(ASK_BET)
async def ask_bet(request: Request, table_id: TableId) -> None:
    await request.reply.form(bet_form(table_id))


@handles(TYPED_BET)
async def typed_bet(request: Request, table_id: TableId) -> None:
    await _bet_by_press(request, table_id, request.typed, _pressed(request))


@handles(REJOIN)
async def rejoin(request: Request, round_id: int, amount: Chips) -> None:
    await _bet_by_press(request, request.caller.table(solo=False), ShownBet(round_id, amount), None)


@handles(MOVE)
async def move(request: Request, table_id: TableId, round_id: int, move: Move) -> None:
    tables, messages, pressed = (
        request.casino[Tables],
        request.app[TableMessages],
        _pressed(request),
    )
    assert pressed
    try:
        view, *others = await tables.play(request.caller, table_id, round_id, move, pressed.version)
    except (StalePress, RoundOver, IllegalMove, SeatDone):
        # An edit may have failed. Without a redraw, the player would be stuck on old cards.
        latest = await tables.look(table_id, round_id, pressed.message_id)
        if latest and latest.version > pressed.version:
            await messages.update(latest, request.reply, pressed.message_id)
            if latest.standing:  # After a restart, a crowd's follow-ups would meet a rate limit.
                return
        raise
    messages.show(others)
    with tables.presses.answering(table_id, request.caller.person.id):
        await messages.update(view, request.reply, pressed.message_id)
    follow_with_tip(request, view)


@handles(HINT)
async def hint(request: Request, table_id: TableId, round_id: int) -> None:
    question = await request.casino[Tables].ask_hint(request.caller, table_id, round_id)
    await request.reply.private(hint_screen(await request.casino[Coach].hint(question)))


@handles(TAKE_BACK)
async def take_back(request: Request) -> None:
    amount, changed = await request.casino[Tables].take_back(request.caller)
    request.app[TableMessages].show(changed)
    await request.reply.update(waiting.taken_back_screen(amount))


@handles(KEEP_WAITING)
async def keep_waiting(request: Request) -> None:
    amount = await request.casino[Tables].keep_waiting(request.caller)
    await request.reply.update(waiting.still_waiting_screen(amount))


@handles(GO_SOLO)
async def go_solo(request: Request) -> None:
    dealt, changed = await request.casino[Tables].go_solo(request.caller)
    request.app[TableMessages].show(changed)
    await request.app[TableMessages].post(dealt, request.reply)


async def _bet_by_press(
    request: Request, table_id: TableId, wanted: str | ShownBet, pressed: Pressed | None
) -> None:
    tables = request.casino[Tables]
    try:
        async with _offering_ways_out(request):
            placed = await tables.bet_by_press(request.caller, table_id, wanted, pressed)
    except DoubleClick:
        if not pressed or table_id.has_channel_access:
            raise
        # If the first press's answer was lost, only this press can show its cards.
        dealt = await tables.look(table_id, message_id=pressed.message_id)
        if not (dealt and _is_outdated(pressed, dealt)):
            raise
        await request.app[TableMessages].update(dealt, request.reply, pressed.message_id)
        return
    with tables.presses.answering(placed.round.table_id, request.caller.person.id):
        await _show(request, placed)


@asynccontextmanager
async def _offering_ways_out(request: Request) -> AsyncIterator[None]:
    """Give a refused bet the button that mends its cause."""
    try:
        yield
    except AlreadyBet as refusal:
        raise Refused(await request.explain(refusal), waiting.take_back_button()) from None
    except Broke as refusal:
        if refusal.wait_until or not refusal.top_up:
            raise
        raise Refused(await request.explain(refusal), top_up_button()) from None


async def _show(request: Request, placed: Placed) -> None:
    """Answer a bet in the pressed message, with the table in a new one, or with a notice."""
    messages, reply, view = request.app[TableMessages], request.reply, placed.round
    pressed, now = _pressed(request), request.casino.clock.now()
    is_here = pressed and pressed.message_id == view.message_id
    # A resumed hand's cards were missed if the answer to its deal was lost.
    was_missed = pressed and placed.seating is Seating.RESUMED and _is_outdated(pressed, view)
    if placed.seating is Seating.JOINED and not is_here:
        wants_post = not is_just_posted(view.message_id, now)
    else:
        wants_post = not is_here and placed.seating is not Seating.NEXT_ROUND
    if wants_post:
        await messages.post(view, reply)
    elif pressed and is_here and (was_missed or placed.seating in (Seating.OPENED, Seating.JOINED)):
        await messages.update(view, reply, pressed.message_id)
    else:
        messages.show([view])
        with suppress(*CALL_FAILED):  # The bet stands, and the table shows it.
            notice_id = await reply.private(waiting.seating_screen(placed, now))
            if placed.seating is Seating.NEXT_ROUND:
                messages.hold_notice(request.caller.private_table, notice_id, reply)


def _is_outdated(pressed: Pressed, view: TableView) -> bool:
    """Return whether the pressed message is this view's, but shows an older version."""
    return pressed.message_id == view.message_id and pressed.version < view.version


def _pressed(request: Request) -> Pressed | None:
    message = request.interaction.message
    return Pressed(message.id, version_of(message)) if message else None
