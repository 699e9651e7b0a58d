"""The private tip that follows a costly mistake, and its buttons."""

from contextlib import suppress

from bot.core.work_queue import QueueFull, TookTooLong
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.request import Request
from bot.features.coach.screens import tips as words
from bot.features.coach.service.tips import may_have_tip
from bot.features.tables.service.delivery import TableView
from storage.db.errors import DatabaseProblem


def follow_with_tip(request: Request, view: TableView) -> None:
    """Call this once the table has its answer. The tip comes in the background, or not at all."""

    async def send() -> None:
        with suppress(QueueFull, TookTooLong, DatabaseProblem, *CALL_FAILED):
            verdict = await request.casino.tips.for_round(view)
            tip = words.tip_screen(verdict) if verdict else None
            await request.app.shown_tips.replace(request.reply, tip)

    if may_have_tip(view):
        request.app.tips.start(send())


async def turn_off(request: Request) -> None:
    await request.casino.tips.switch(request.caller.person.id, off=True)
    await request.reply.update(words.tips_off_screen())


async def turn_on(request: Request) -> None:
    await request.casino.tips.switch(request.caller.person.id, off=False)
    await request.reply.update(words.tips_on_screen())
