"""`/privacy` and its buttons."""

from functools import partial

from discord import app_commands

from bot.discord_ui.request import Request, command
from bot.features.economy.screens.statements import statement_text
from bot.features.privacy import screens as words
from bot.ui.i18n import N_


@app_commands.command(description=N_("See what is stored, get or delete it, or take a break"))
@command
async def privacy(request: Request) -> None:
    break_ends = await request.casino.economy.break_ends(request.caller.person.id)
    await request.reply.private(words.privacy_screen(request.app.contact, break_ends))


async def my_data(request: Request) -> None:
    request.check_may_attach()
    service, user_id = request.casino.privacy, request.caller.person.id
    servers = map(request.interaction.client.get_guild, await service.servers_of(user_id))
    names = {server.id: server.name for server in servers if server}
    write = partial(statement_text, names)
    data, statement = await service.my_data(user_id), await service.my_statement(user_id, write)
    await request.reply.private(words.my_data_screen(data, statement))


async def ask_delete(request: Request) -> None:
    await request.reply.private(words.ask_delete_screen())


async def delete(request: Request) -> None:
    await request.casino.privacy.delete(request.caller.person.id)
    request.app.table_messages.forget(request.caller.person.id)
    await request.reply.update(words.deleted_screen())


async def ask_break(request: Request) -> None:
    await request.reply.private(words.ask_break_screen())


async def ask_long_break(request: Request, seconds: int) -> None:
    await request.reply.update(words.ask_long_break_screen(seconds, request.casino.clock.now()))


async def take_break(request: Request, seconds: int) -> None:
    until = await request.casino.privacy.take_break(request.caller.person.id, seconds)
    await request.reply.update(words.break_screen(until))
