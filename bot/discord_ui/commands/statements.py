"""The Statement button, and those that turn its pages."""

from bot.discord_ui.request import Request
from bot.features.economy.screens.statements import statement_screen
from bot.ui.screen import Screen


async def statement(request: Request, user_id: int) -> None:
    await request.reply.private(await _page(request, user_id, 0))


async def turn_statement(request: Request, user_id: int, skip: int) -> None:
    await request.reply.update(await _page(request, user_id, skip))


async def _page(request: Request, user_id: int, skip: int) -> Screen:
    is_own = user_id == request.caller.person.id
    if not is_own:
        request.check_moderator()
    found = await request.casino.statements.page(request.caller.server_id, user_id, skip)
    return statement_screen(found, is_own=is_own)
