"""`/tournament`, `/duel` and `/casino tournament`, with their buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.core.refusal import Refused, cannot_post
from bot.discord_ui.commands import casino_commands, choices, command
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.request import Interaction, Request, caller_of, person_of
from bot.discord_ui.router import handles
from bot.features.economy.screens.economy import OWN_TABLE
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.screens.entrants import entry_screen
from bot.features.tournaments.commands.messages import TournamentMessages
from bot.features.tournaments.screens.managing import (
    CANCEL_BOOKING,
    cancelled_screen,
    ended_screen,
    suggestion,
)
from bot.features.tournaments.screens.scoreboard import (
    ACCEPT_DUEL,
    DECLINE_DUEL,
    ENTER,
    scoreboard_screen,
)
from bot.features.tournaments.service.duels import Duels
from bot.features.tournaments.service.start_times import starts_like
from bot.features.tournaments.service.tournaments import (
    LONGEST_TITLE,
    OwnTable,
    Plan,
    Scoreboard,
    Tournaments,
)
from bot.locales import language_of
from bot.ui.i18n import N_, _, using
from bot.ui.screen import Screen
from bot.ui.text import role
from domain.errors import Refusal
from storage.db.writer import Repeated

_REPEAT_DAYS = {N_("daily"): 1, N_("weekly"): 7}
_USUAL = Plan()

manage = app_commands.Group(
    name="tournament", description=N_("Hold a tournament for this server"), parent=casino_commands
)


@command(N_("Start or book a tournament in this channel"), parent=manage)
@app_commands.describe(
    name=N_("Such as Friday Night"),
    at=N_("When play begins, such as 20:00 or Friday 8pm, in the server's time zone"),
    ping=N_("A role to mention when entries open"),
    starts_in=N_("Minutes until play begins. Left out, it is 5"),
    minutes=N_("How long play lasts. Left out, it is 20"),
    hands=N_("Hands for each player. Left out, it is 20"),
    fee=N_("What each player pays into the prize pool"),
    prize=N_("What the house adds to the prize pool"),
    repeat=N_("Hold it again at the same time, until you cancel it"),
)
@app_commands.choices(repeat=choices({name: name for name in _REPEAT_DAYS}))
async def start(
    request: Request,
    name: Range[str, 1, LONGEST_TITLE] = _USUAL.name,
    at: Range[str, 1, 100] = _USUAL.at,
    starts_in: Range[int, 0, 7 * 24 * 60] | None = None,
    minutes: Range[int, 1, 12 * 60] = _USUAL.minutes,
    hands: Range[int, 1, 100] = _USUAL.hands,
    fee: str = _USUAL.fee,
    prize: str = _USUAL.prize,
    repeat: str = "",
    ping: discord.Role | None = None,
) -> None:
    _check_may_post(request)
    if ping:
        _check_may_ping(request, ping)
    if starts_in is None:
        starts_in = _USUAL.starts_in
    elif at:
        raise Refused(_("Give either `at` or `starts_in`, but not both."))
    days, ping_id = _REPEAT_DAYS.get(repeat, 0), ping.id if ping else None
    plan = Plan(name, starts_in, minutes, hands, fee, prize, days, at, ping_id)
    await _post(request, await request.casino[Tournaments].start(request.caller, plan))


@start.autocomplete("at")
async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    caller, casino = caller_of(interaction), interaction.client.app.casino
    settings = await casino.settings(caller.server_id)
    with using(language_of(caller.language)):
        starts = starts_like(typed, settings, casino.clock.now())
        return choices(dict(suggestion(each, settings) for each in starts))


@command(N_("End the tournament now, and pay the winners"), parent=manage)
async def end(request: Request) -> Screen:
    ended, stood = await request.casino[Tournaments].end(request.caller)
    request.app[TableMessages].show(stood)
    return ended_screen(ended)


@command(N_("Call off the tournament and its repeats, and refund the fees"), parent=manage)
@handles(CANCEL_BOOKING, in_place=True, for_managers=True)
async def cancel(request: Request) -> Screen:
    chosen_id = int(request.chosen[0]) if request.chosen else None
    result = await request.casino[Tournaments].cancel(request.caller, chosen_id)
    request.app[TableMessages].show(result.closed)
    return cancelled_screen(result)


@command(N_("Enter this server's tournament, or go back to your table"), guild_only=True)
async def tournament(request: Request) -> None:
    await _open(request, await request.casino[Tournaments].attend(request.caller))


@command(N_("Challenge a friend to five hands each"), guild_only=True)
@app_commands.describe(
    player=N_("Whom to challenge"), stake=N_("What each of you puts in, such as 100, or 0")
)
async def duel(request: Request, player: discord.User, stake: str) -> None:
    _check_may_post(request)
    await _post(
        request, await request.casino[Duels].offer(request.caller, person_of(player), stake)
    )


@handles(ENTER)
async def enter(request: Request, tournament_id: int) -> None:
    async with _redrawing_if_stale(request, tournament_id):
        table = await request.casino[Tournaments].enter(request.caller, tournament_id)
    await _open(request, table)


@handles(OWN_TABLE)
async def own_table(request: Request, tournament_id: int) -> None:
    await _open(request, await request.casino[Tournaments].visit(request.caller, tournament_id))


@handles(ACCEPT_DUEL)
async def accept(request: Request, duel_id: int) -> None:
    async with _redrawing_if_stale(request, duel_id):
        table = await request.casino[Duels].accept(request.caller, duel_id)
    await _open(request, table)


@handles(DECLINE_DUEL)
async def decline(request: Request, duel_id: int) -> None:
    async with _redrawing_if_stale(request, duel_id):
        await request.casino[Duels].decline(request.caller, duel_id)
    await _redraw(request, duel_id)


@asynccontextmanager
async def _redrawing_if_stale(request: Request, tournament_id: int) -> AsyncIterator[None]:
    """A press can edit its message even where the bot cannot.

    A message that only waits for its next edit is left, since a crowd's tables would then be
    follow-ups, which Discord rations.
    """
    try:
        yield
    except Repeated:
        raise
    except Refusal:
        await _redraw(request, tournament_id)
        raise
    if request.app[TournamentMessages].is_stuck(tournament_id):
        await _redraw(request, tournament_id)


async def _redraw(request: Request, tournament_id: int) -> None:
    board = await request.casino[Tournaments].scoreboard(tournament_id)
    if request.shown_version != board.tournament.version:
        await request.update(board.settings, partial(scoreboard_screen, board))


def _check_may_post(request: Request) -> None:
    """The message outlives its interaction, so the bot needs its own access to the channel."""
    request.caller.check_in_server()
    if not request.reply.may_post:
        raise Refused(cannot_post())


def _check_may_ping(request: Request, ping: discord.Role) -> None:
    if ping.is_default():
        raise Refused(_("I don't mention everyone. Pick a role for those who want to play."))
    both = request.interaction.permissions & request.reply.permissions
    if not (ping.mentionable or both.mention_everyone):
        words = _(
            "You and I must both be allowed to mention {role}. Let anyone mention it in the "
            "role's settings, or pick another role."
        )
        raise Refused(words.format(role=role(ping.id)))


async def _post(request: Request, board: Scoreboard) -> None:
    # If the call fails, the timer posts the message.
    with suppress(*CALL_FAILED), request.in_servers_language(board.settings):
        message_id = await request.reply.public(scoreboard_screen(board))
        await request.casino[Tournaments].drawn(board.tournament, message_id)


async def _open(request: Request, found: OwnTable | Scoreboard) -> None:
    if isinstance(found, Scoreboard):
        await request.reply.private(scoreboard_screen(found))
    elif found.hand:
        await request.app[TableMessages].post(found.hand, request.reply)
    else:
        await request.reply.private(entry_screen(found.standing))
