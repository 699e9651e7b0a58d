"""`/challenge`, and its buttons."""

from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.training.screens.challenge import (
    CHALLENGE,
    CHALLENGE_MOVE,
    SHARE,
    START_CHALLENGE,
    result_screen,
    share_screen,
    step_screen,
)
from bot.features.training.service.challenge import ChallengeResult, Challenges, Step
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.moves import Move


@app_commands.command(description=N_("Find the best move in today's ten hands"))
@command
async def challenge(request: Request) -> None:
    await start.run(request)


@handles(START_CHALLENGE)
async def start(request: Request) -> None:
    page = await request.casino[Challenges].resume(request.caller)
    await request.reply.private(_screen(request, page))


@handles(CHALLENGE)
async def resume(request: Request, day: int) -> None:
    page = await request.casino[Challenges].resume(request.caller, day)
    await request.reply.update(_screen(request, page))


@handles(CHALLENGE_MOVE)
async def answer(request: Request, day: int, number: int, move: Move) -> None:
    step = await request.casino[Challenges].answer(request.caller, day, number, move)
    await request.reply.update(_screen(request, step))


@handles(SHARE)
async def share(request: Request, day: int) -> None:
    result = await request.casino[Challenges].share(request.caller, day)
    try:
        with request.in_public(result.settings) as send:
            await send(share_screen(result, request.caller.person))
    except CALL_FAILED:
        await request.casino[Challenges].undo_share(request.caller)
        raise


def _screen(request: Request, page: Step | ChallengeResult) -> Screen:
    if isinstance(page, ChallengeResult):
        return result_screen(page, request.caller.person)
    return step_screen(page, request.app.deck.cards_for(page.settings))
