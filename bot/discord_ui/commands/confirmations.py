"""The Cancel button of each question that asks for a confirmation."""

from bot.discord_ui.request import Request
from bot.ui import confirmations as words


async def cancel(request: Request) -> None:
    await request.reply.update(words.cancelled_screen())
