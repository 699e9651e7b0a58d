"""`/challenge` and `/practice`, and their buttons."""

from functools import partial

from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.reply import send_with
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.training.screens import challenge as challenge_screens
from bot.features.training.screens import practice as practice_screens
from bot.features.training.service.challenge import ChallengeResult, Challenges, Step
from bot.features.training.service.practice import Exercise, Practice
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.moves import Move
from domain.training.puzzles import Puzzle


@app_commands.command(description=N_("Find the best move in today's ten hands"))
@command
async def challenge(request: Request) -> None:
    await start_challenge.run(request)


@handles(challenge_screens.START_CHALLENGE)
async def start_challenge(request: Request) -> None:
    page = await request.casino[Challenges].resume(request.caller)
    await request.reply.private(_screen(request, page))


@handles(challenge_screens.CHALLENGE)
async def next_question(request: Request, day: int) -> None:
    page = await request.casino[Challenges].resume(request.caller, day)
    await request.reply.update(_screen(request, page))


@handles(challenge_screens.CHALLENGE_MOVE)
async def answer_question(request: Request, day: int, number: int, move: Move) -> None:
    step = await request.casino[Challenges].answer(request.caller, day, number, move)
    await request.reply.update(_screen(request, step))


@handles(challenge_screens.SHARE)
async def share(request: Request, day: int) -> None:
    result = await request.casino[Challenges].share(request.caller, day)
    try:
        with request.in_public(result.settings) as send:
            await send(challenge_screens.share_screen(result, request.caller.person))
    except CALL_FAILED:
        await request.casino[Challenges].undo_share(request.caller)
        raise


@app_commands.command(description=N_("Practise the best moves, for no chips"))
@command
async def practice(request: Request) -> None:
    await start_practice.run(request)


@handles(practice_screens.START_PRACTICE)
async def start_practice(request: Request) -> None:
    exercise = await request.casino[Practice].deal(request.caller)
    await request.reply.private(_screen(request, exercise))


@handles(practice_screens.PRACTICE)
async def next_exercise(request: Request) -> None:
    exercise = await request.casino[Practice].deal(request.caller)
    await request.reply.update(_screen(request, exercise))


@handles(practice_screens.PRACTICE_MOVE)
async def answer_exercise(request: Request, number: int, puzzle: Puzzle, move: Move) -> None:
    exercise = await request.casino[Practice].answer(request.caller, number, puzzle, move)
    await request.reply.update(_screen(request, exercise))


@handles(practice_screens.PROGRESS)
async def progress(request: Request) -> None:
    overview = await request.casino[Practice].overview(request.caller)
    chart = await request.draw(partial(practice_screens.draw_progress, overview))
    await send_with(
        chart, partial(practice_screens.overview_screen, overview), request.reply.update
    )


def _screen(request: Request, page: Step | ChallengeResult | Exercise) -> Screen:
    if isinstance(page, ChallengeResult):
        return challenge_screens.result_screen(page, request.caller.person)
    if isinstance(page, Step):
        return challenge_screens.step_screen(page, request.app.deck.cards_for(page.settings))
    return practice_screens.exercise_screen(
        page, request.app.deck.cards_for(page.overview.settings)
    )
