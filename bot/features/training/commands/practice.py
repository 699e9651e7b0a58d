"""`/practice`, and its buttons."""

from functools import partial

from discord import app_commands

from bot.discord_ui import pictures
from bot.discord_ui.request import Request, command
from bot.features.tables.commands.styles import cards_for, send_with
from bot.features.training.screens import practice as words
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.moves import Move
from domain.training.puzzles import Puzzle


@app_commands.command(description=N_("Practise the best moves, for no chips"))
@command
async def practice(request: Request) -> None:
    await start(request)


async def start(request: Request) -> None:
    await request.reply.private(await _deal(request))


async def deal_next(request: Request) -> None:
    await request.reply.update(await _deal(request))


async def answer(request: Request, number: int, puzzle: Puzzle, move: Move) -> None:
    answered = await request.casino.practice.answer(request.caller, number, puzzle, move)
    cards = cards_for(answered.overview.settings, request.app.deck)
    await request.reply.update(words.answered_screen(answered, cards))


async def progress(request: Request) -> None:
    caller, casino, chart = request.caller, request.casino, None
    overview = await casino.practice.overview(caller)
    if request.reply.permissions.attach_files:
        owner_id = caller.queue_owner
        chart = await pictures.progress(casino.queues.charts, owner_id, overview)
    await send_with(chart, partial(words.overview_screen, overview), request.reply.update)


async def _deal(request: Request) -> Screen:
    dealt = await request.casino.practice.deal(request.caller)
    return words.dealt_screen(dealt, cards_for(dealt.overview.settings, request.app.deck))
