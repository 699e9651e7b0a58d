import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.messages import pictures
from bot.discord_ui.messages.styles import send_with
from bot.discord_ui.request import Request, command
from bot.render import player_stats as words
from bot.render.leaderboards import BOARD_NAMES, leaderboard_screen
from bot.render.screen import Screen
from bot.render.text import UNNAMED, text_cards
from bot.service.base import LONGEST_NAME, one_line
from bot.service.records import BoardQuery
from domain.economy.server_settings import Style
from domain.stats.leaderboards import Board, Period

_BOARDS = [app_commands.Choice(name=name, value=board.value) for board, name in BOARD_NAMES.items()]
_PERIODS = [app_commands.Choice(name=period.capitalize(), value=period.value) for period in Period]


@app_commands.command(description="See who leads this server")
@app_commands.describe(
    by="What to rank by",
    period="For winnings and the biggest win",
    season="The number of a past season",
)
@app_commands.choices(by=_BOARDS, period=_PERIODS)
@app_commands.guild_only()
@command
async def leaderboard(
    request: Request,
    by: str | None = None,
    period: str = Period.SEASON.value,
    season: app_commands.Range[int, 1, 999_999] | None = None,
) -> None:
    board = Board(by) if by else Board.CHIPS if period == Period.SEASON else Board.NET
    await request.reply.public(
        await _board(request, BoardQuery(board, Period(period), season or 0))
    )


async def turn_leaderboard(
    request: Request, board: Board, period: Period, season: int, page: int, owner_id: int, _: str
) -> None:
    """The message marks its caller's rank, so anyone else gets a copy of their own."""
    screen = await _board(request, BoardQuery(board, period, season, page))
    is_own = owner_id == request.caller.person.id
    await (request.reply.update if is_own else request.reply.private)(screen)


@app_commands.command(description="See results, skill and a bankroll chart")
@app_commands.describe(player="Whose stats; yours if left out")
@command
async def stats(request: Request, player: discord.User | None = None) -> None:
    user = player or request.interaction.user
    if user.id != request.caller.person.id:
        request.caller.check_in_server()  # a personal wallet is nobody else's business
    found = await request.casino.records.stats(request.caller.server_id, user.id)
    if found is None:
        await request.reply.private(words.no_stats_screen(user.display_name))
        return
    found.account.name = one_line(user.display_name, LONGEST_NAME)
    chart = await pictures.bankroll(found) if request.reply.permissions.attach_files else None
    await send_with(chart, lambda shown: words.stats_screen(found, shown), request.reply.public)


@app_commands.command(description="See your recent rounds, and what your mistakes cost")
@command
async def history(request: Request) -> None:
    await request.reply.private(await _history(request, 0))


async def turn_history(request: Request, page: int) -> None:
    await request.reply.update(await _history(request, page))


async def _history(request: Request, page: int) -> Screen:
    found, deck = await request.casino.records.history(request.caller, page), request.bot.deck
    has_emojis = deck.is_ready and found.house.style is not Style.TEXT
    return words.history_screen(found, deck.cards if has_emojis else text_cards)


async def _board(request: Request, query: BoardQuery) -> Screen:
    records, caller = request.casino.records, request.caller
    board = await records.leaderboard(caller.server_id, caller.person.id, query)
    for gap in board.gaps:
        request.bot.work.start(records.lay_marks(gap))
    if nameless := [row.user_id for row in board.rows if not row.name]:
        found = await asyncio.gather(*(_name_of(request, user_id) for user_id in nameless))
        names = {user_id: name for user_id, name in zip(nameless, found, strict=True) if name}
        await records.name_players(caller.server_id, names)
        rows = [row._replace(name=names.get(row.user_id, row.name)) for row in board.rows]
        board = replace(board, rows=rows)
    return leaderboard_screen(board, caller.person)


async def _name_of(request: Request, user_id: int) -> str | None:
    """Of a player whom an import gave no name."""
    try:
        return one_line((await request.bot.fetch_user(user_id)).display_name, LONGEST_NAME)
    except discord.NotFound:
        return UNNAMED
    except CALL_FAILED:
        return None
