"""`/challenge`, and its buttons."""

from discord import app_commands

from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.request import Request, command
from bot.features.tables.commands.styles import cards_for
from bot.features.training.screens import challenge as words
from bot.features.training.service.challenge import ChallengeResult, Step
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.moves import Move


@app_commands.command(description=N_("Find the best move in today's ten hands"))
@command
async def challenge(request: Request) -> None:
    page = await request.casino.challenges.resume(request.caller)
    await request.reply.private(_screen(request, page))


async def resume(request: Request, day: int) -> None:
    page = await request.casino.challenges.resume(request.caller, day)
    await request.reply.update(_screen(request, page))


async def answer(request: Request, day: int, number: int, move: Move) -> None:
    step = await request.casino.challenges.answer(request.caller, day, number, move)
    await request.reply.update(_screen(request, step))


async def share(request: Request, day: int) -> None:
    result = await request.casino.challenges.share(request.caller, day)
    try:
        with request.in_public(result.settings) as send:
            await send(words.share_screen(result, request.caller.person))
    except CALL_FAILED:
        await request.casino.challenges.undo_share(request.caller)
        raise


def _screen(request: Request, page: Step | ChallengeResult) -> Screen:
    if isinstance(page, ChallengeResult):
        return words.result_screen(page, request.caller.person)
    return words.step_screen(page, cards_for(page.settings, request.app.deck))
