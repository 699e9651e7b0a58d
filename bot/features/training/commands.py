"""`/challenge` and `/practice`, and their buttons."""

from functools import partial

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


@command(N_("Find the best move in today's ten hands"))
@handles(challenge_screens.START_CHALLENGE)
async def challenge(request: Request) -> Screen:
    return _question(request, await request.casino[Challenges].resume(request.caller))


@handles(challenge_screens.CHALLENGE, in_place=True)
async def next_question(request: Request, day: int) -> Screen:
    return _question(request, await request.casino[Challenges].resume(request.caller, day))


@handles(challenge_screens.CHALLENGE_MOVE, in_place=True)
async def answer_question(request: Request, day: int, number: int, move: Move) -> Screen:
    step = await request.casino[Challenges].answer(request.caller, day, number, move)
    return _question(request, step)


@handles(challenge_screens.SHARE)
async def share(request: Request, day: int) -> None:
    result = await request.casino[Challenges].share(request.caller, day)
    try:
        with request.in_public(result.settings) as send:
            await send(challenge_screens.share_screen(result, request.caller.person))
    except CALL_FAILED:
        await request.casino[Challenges].undo_share(request.caller)
        raise


@command(N_("Practise the best moves, for no chips"))
@handles(practice_screens.START_PRACTICE)
@handles(practice_screens.PRACTICE, in_place=True)
async def practice(request: Request) -> Screen:
    return _exercise(request, await request.casino[Practice].deal(request.caller))


@handles(practice_screens.PRACTICE_MOVE, in_place=True)
async def answer_exercise(request: Request, number: int, puzzle: Puzzle, move: Move) -> Screen:
    exercise = await request.casino[Practice].answer(request.caller, number, puzzle, move)
    return _exercise(request, exercise)


@handles(practice_screens.PROGRESS)
async def progress(request: Request) -> None:
    overview = await request.casino[Practice].overview(request.caller)
    chart = await request.draw(partial(practice_screens.draw_progress, overview))
    await send_with(
        chart, partial(practice_screens.overview_screen, overview), request.reply.update
    )


def _question(request: Request, page: Step | ChallengeResult) -> Screen:
    if isinstance(page, ChallengeResult):
        return challenge_screens.result_screen(page, request.caller.person)
    return challenge_screens.step_screen(page, request.app.deck.cards_for(page.settings))


def _exercise(request: Request, exercise: Exercise) -> Screen:
    cards = request.app.deck.cards_for(exercise.overview.settings)
    return practice_screens.exercise_screen(exercise, cards)
