"""`/blackjack`, and each button that bets, waits for a seat or claims chips at a table."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from bot.core.refusal import Refused
from bot.discord_ui.commands import command
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.request import Interaction, Request, caller_of
from bot.discord_ui.router import handles
from bot.features.economy.screens.economy import (
    FIRST_BET,
    daily_button,
    daily_screen,
    deal_button,
    top_up_button,
    top_up_screen,
)
from bot.features.economy.service.economy import Economy, Paid
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.commands.presses import guarded, redrawing_if_stale
from bot.features.tables.screens import actions, waiting
from bot.features.tables.screens.buttons import bet_form
from bot.features.tables.screens.suggestions import bet_suggestions
from bot.features.tables.service.bets import BetChoice, Placed, Seating, ShownBet
from bot.features.tables.service.delivery import Pressed, is_just_posted
from bot.features.tables.service.tables import Tables
from bot.locales import language_of
from bot.ui.i18n import N_, using
from bot.ui.screen import Screen
from domain.chips import Chips
from domain.economy.accounts import Broke
from domain.economy.amounts import BadAmount
from domain.economy.server_settings import BetOutOfLimits, SideBetIsOff
from domain.errors import AlreadyBet, NotEnoughChips, SideBetTooLarge
from domain.side_bet import Bets
from storage.tables import TableId


@command(N_("Play a hand of blackjack"))
@app_commands.describe(
    bet=N_("Such as 50, 1k, half or all. Left out, it is your last bet"),
    side=N_("A side bet, up to your bet. It can pay 100 to 1. See /rules"),
    solo=N_("Play at a table of your own"),
    private=N_("Hide your cards from now on. Your chips still count on the leaderboards"),
)
async def blackjack(
    request: Request,
    bet: str | None = None,
    side: str = "",
    solo: bool = False,
    private: bool | None = None,
) -> None:
    tables, may_post = request.casino[Tables], request.reply.may_post
    placed = await _place(
        request,
        tables.bet(request.caller, bet, side=side, solo=solo, private=private, may_post=may_post),
    )
    if placed.seating is Seating.RESUMED:
        with suppress(*CALL_FAILED):
            if private is not None and private != placed.round.table_id.is_private:
                await request.reply.private(waiting.next_hand_screen(private=private))
            elif bet or side:
                await request.reply.private(waiting.no_bet_screen())


@blackjack.autocomplete("bet")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    caller, economy = caller_of(interaction), interaction.client.app.casino[Economy]
    balance = await economy.balance(caller.server_id, caller.person.id)
    with using(language_of(caller.language)):
        suggestions = bet_suggestions(typed, balance)
    return [app_commands.Choice(name=label, value=value) for label, value in suggestions]


@handles(FIRST_BET)
async def first_bet(request: Request, amount: Chips) -> None:
    tables, may_post = request.casino[Tables], request.reply.may_post
    with guarded(request):
        await _place(request, tables.bet(request.caller, amount, may_post=may_post))


@handles(actions.BET)
async def bet(
    request: Request, table_id: TableId, round_id: int, bets: Bets, choice: BetChoice
) -> None:
    await _bet_at_table(request, table_id, ShownBet(bets, choice, round_id))


@handles(actions.DEAL)
async def deal(request: Request, table_id: TableId, bets: Bets) -> None:
    tables, wanted = request.casino[Tables], ShownBet(bets)
    with guarded(request):
        await _place(request, tables.bet_by_press(request.caller, table_id, wanted, None), table_id)


@handles(actions.ASK_BET)
async def ask_bet(request: Request, table_id: TableId) -> None:
    means = await request.casino[Tables].means(request.caller, table_id)
    await request.reply.form(bet_form(table_id, means))


@handles(actions.TYPED_BET)
async def typed_bet(request: Request, table_id: TableId) -> None:
    typed = request.filled_in
    await _bet_at_table(request, table_id, typed["text"], typed.get("side", "").strip())


@handles(actions.TABLE_DAILY)
async def daily(request: Request, table_id: TableId) -> None:
    with guarded(request):
        paid = await request.casino[Economy].daily(request.caller)
        await _show_claim(request, table_id, paid, daily_screen(paid))


@handles(actions.TABLE_TOP_UP)
async def top_up(request: Request, table_id: TableId) -> None:
    with guarded(request):
        paid = await request.casino[Economy].top_up(request.caller)
        await _show_claim(request, table_id, paid, top_up_screen(paid))


@handles(actions.TAKE_BACK, in_place=True)
async def take_back(request: Request) -> Screen:
    amount, changed = await request.casino[Tables].take_back(request.caller)
    request.app[TableMessages].show(changed)
    return waiting.taken_back_screen(amount)


@handles(actions.KEEP_WAITING)
async def keep_waiting(request: Request) -> None:
    with guarded(request):
        amount = await request.casino[Tables].keep_waiting(request.caller)
        await request.reply.update(waiting.still_waiting_screen(amount))


@handles(actions.GO_SOLO)
async def go_solo(request: Request) -> None:
    with guarded(request):
        dealt, changed = await request.casino[Tables].go_solo(request.caller)
        request.app[TableMessages].show(changed)
        await request.app[TableMessages].post(dealt, request.reply)


async def _show_claim(request: Request, table_id: TableId, paid: Paid, otherwise: Screen) -> None:
    """Redraw the pressed table, or answer in private if it has no result of this player's."""
    messages = request.app[TableMessages]
    view = await request.casino[Tables].refresh_balance(table_id, request.caller.person.id)
    if view and view.message_id == request.reply.pressed_id:
        await messages.update(replace(view, note=paid), request.reply)
    else:
        messages.show([view] if view else [])
        await request.reply.private(otherwise)


async def _bet_at_table(
    request: Request, table_id: TableId, wanted: str | ShownBet, side: str = ""
) -> None:
    tables = request.casino[Tables]
    pressed = Pressed(request.reply.pressed_id, request.shown_version)
    async with redrawing_if_stale(request, table_id):
        with guarded(request):
            bet = tables.bet_by_press(request.caller, table_id, wanted, pressed, side)
            await _place(request, bet, table_id)


async def _place(
    request: Request, bet: Awaitable[Placed], table_id: TableId | None = None
) -> Placed:
    """Show the bet, or give its refusal the buttons that lead on from it."""
    try:
        placed = await bet
    except AlreadyBet as refusal:
        raise Refused(await request.explain(refusal), waiting.take_back_button()) from None
    except Broke as refusal:
        buttons = [top_up_button()] if refusal.top_up and not refusal.wait_until else []
        buttons += [daily_button()] if refusal.daily_is_ready else []
        raise Refused(await request.explain(refusal), *buttons) from None
    except (BadAmount, BetOutOfLimits, NotEnoughChips, SideBetIsOff, SideBetTooLarge) as refusal:
        settings, funds = await request.casino[Tables].means(request.caller, table_id)
        # One tap must not stake all that a player has, so the way out is the smallest bet.
        least = settings.affordable_bet(0, funds)
        deal = deal_button(least)
        if table_id:
            deal = deal._replace(id=actions.DEAL.id(table_id, least))
        raise Refused(await request.explain(refusal), *([deal] if least else [])) from None
    await _show(request, placed)
    return placed


async def _show(request: Request, placed: Placed) -> None:
    """Answer a bet in the pressed message, with the table in a new one, or with a notice."""
    messages, reply, view = request.app[TableMessages], request.reply, placed.round
    seating = placed.seating
    if reply.pressed_id == view.message_id:
        # A resumed hand's cards were missed if the answer to its deal was lost.
        was_missed = seating is Seating.RESUMED and request.shown_version < view.version
        if was_missed or seating in (Seating.OPENED, Seating.JOINED):
            await messages.update(view, reply)
            return
    elif seating in (Seating.OPENED, Seating.RESUMED) or (
        seating is Seating.JOINED
        and not is_just_posted(view.message_id, request.casino.clock.now())
    ):
        await messages.post(view, reply)
        return
    messages.show([view] if seating is not Seating.SEATED else [])
    with suppress(*CALL_FAILED):  # The bet stands, and the table shows it.
        notice_id = await reply.private(waiting.seating_screen(placed))
        if seating is Seating.NEXT_ROUND:
            messages.hold_notice(request.caller.private_table, notice_id, reply)
