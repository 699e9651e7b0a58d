"""`/practice`, and its buttons."""

from functools import partial

from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.reply import send_with
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.training.screens.practice import (
    PRACTICE,
    PRACTICE_MOVE,
    PROGRESS,
    START_PRACTICE,
    answered_screen,
    dealt_screen,
    draw_progress,
    overview_screen,
)
from bot.features.training.service.practice import Practice
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.moves import Move
from domain.training.puzzles import Puzzle


@app_commands.command(description=N_("Practise the best moves, for no chips"))
@command
async def practice(request: Request) -> None:
    await start.run(request)


@handles(START_PRACTICE)
async def start(request: Request) -> None:
    await request.reply.private(await _deal(request))


@handles(PRACTICE)
async def deal_next(request: Request) -> None:
    await request.reply.update(await _deal(request))


@handles(PRACTICE_MOVE)
async def answer(request: Request, number: int, puzzle: Puzzle, move: Move) -> None:
    answered = await request.casino[Practice].answer(request.caller, number, puzzle, move)
    cards = request.app.deck.cards_for(answered.overview.settings)
    await request.reply.update(answered_screen(answered, cards))


@handles(PROGRESS)
async def progress(request: Request) -> None:
    overview = await request.casino[Practice].overview(request.caller)
    chart = await request.draw(partial(draw_progress, overview))
    await send_with(chart, partial(overview_screen, overview), request.reply.update)


async def _deal(request: Request) -> Screen:
    dealt = await request.casino[Practice].deal(request.caller)
    return dealt_screen(dealt, request.app.deck.cards_for(dealt.overview.settings))
