"""`/leaderboard` and its menus and arrows."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.discord_ui.commands import choices, command
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.leaderboards.screens import (
    BOARD,
    BOARD_MENU,
    BOARDS,
    PERIOD_MENU,
    PERIOD_NAMES,
    leaderboard_screen,
)
from bot.features.leaderboards.service import BoardQuery, Leaderboard, Leaderboards
from bot.ui.i18n import N_
from bot.ui.text import UNNAMED
from domain.stats.leaderboards import Board, Period

_BOARD_NAMES: dict[str, str] = {board: wording.name for board, wording in BOARDS.items()}


@command(N_("See who leads this server"), guild_only=True)
@app_commands.describe(
    by=N_("What to rank by"),
    period=N_("For winnings and the biggest win"),
    season=N_("The number of a past season"),
)
@app_commands.choices(by=choices(_BOARD_NAMES), period=choices(PERIOD_NAMES))
async def leaderboard(
    request: Request,
    by: str | None = None,
    period: str = Period.SEASON.value,
    season: app_commands.Range[int, 1, 999_999] | None = None,
) -> None:
    board = Board(by) if by else Board.RECENT if period == Period.SEASON else Board.NET
    found = await _board(request, BoardQuery(board, Period(period), season or 0))
    with request.in_public(found.settings) as send:
        await send(leaderboard_screen(found, request.caller.person))


@handles(BOARD)
async def turn_leaderboard(
    request: Request,
    board: Board,
    period: Period,
    season: int,
    page: int,
    owner_id: int,
    control: str,
) -> None:
    """The message marks its caller's rank, so anyone else gets a copy of their own."""
    if control == BOARD_MENU:
        board = Board(request.chosen[0])
    elif control == PERIOD_MENU:
        period = Period(request.chosen[0])
    found = await _board(request, BoardQuery(board, period, season, page))
    render = partial(leaderboard_screen, found, request.caller.person)
    if owner_id == request.caller.person.id:
        await request.update(found.settings, render)
    else:
        await request.reply.private(render())


async def _board(request: Request, query: BoardQuery) -> Leaderboard:
    leaderboards, caller = request.casino[Leaderboards], request.caller
    board = await leaderboards.page(caller.server_id, caller.person.id, query)
    if board.own:
        await leaderboards.refresh_name(caller, board.own.name)
    if nameless := [row.user_id for row in board.rows if not row.name]:
        found = await asyncio.gather(*(_name_of(request, user_id) for user_id in nameless))
        names = {user_id: name for user_id, name in zip(nameless, found, strict=True) if name}
        await leaderboards.name_players(caller.server_id, names)
        return await leaderboards.page(caller.server_id, caller.person.id, query)
    return board


async def _name_of(request: Request, user_id: int) -> str | None:
    """Ask Discord for the name of a player who was imported without one."""
    try:
        return (await request.interaction.client.fetch_user(user_id)).display_name
    except discord.NotFound:
        return UNNAMED
    except CALL_FAILED:
        return None
