"""`/privacy` and its buttons."""

from functools import partial

from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.economy.screens.statements import statement_text
from bot.features.economy.service.economy import Economy
from bot.features.privacy import screens
from bot.features.privacy.service import Privacy
from bot.ui.i18n import N_


@app_commands.command(description=N_("See what is stored, get or delete it, or take a break"))
@command
async def privacy(request: Request) -> None:
    break_ends = await request.casino[Economy].break_ends(request.caller.person.id)
    await request.reply.private(screens.privacy_screen(request.app.contact, break_ends))


@handles(screens.MY_DATA)
async def my_data(request: Request) -> None:
    request.check_may_attach()
    service, user_id = request.casino[Privacy], request.caller.person.id
    servers = map(request.interaction.client.get_guild, await service.servers_of(user_id))
    names = {}
    for server in filter(None, servers):
        names[server.id] = server.name
        names |= {role.id: role.name for role in server.roles if not role.is_default()}
    write = partial(statement_text, names)
    data, statement = await service.my_data(user_id), await service.my_statement(user_id, write)
    await request.reply.private(screens.my_data_screen(data, statement))


@handles(screens.ASK_DELETE)
async def ask_delete(request: Request) -> None:
    await request.reply.private(screens.ask_delete_screen())


@handles(screens.DELETE)
async def delete(request: Request) -> None:
    await request.casino[Privacy].delete(request.caller.person.id)
    await request.reply.update(screens.deleted_screen())


@handles(screens.ASK_BREAK)
async def ask_break(request: Request) -> None:
    await request.reply.private(screens.ask_break_screen())


@handles(screens.ASK_LONG_BREAK)
async def ask_long_break(request: Request, seconds: int) -> None:
    await request.reply.update(screens.ask_long_break_screen(seconds, request.casino.clock.now()))


@handles(screens.BREAK)
async def take_break(request: Request, seconds: int) -> None:
    until = await request.casino[Privacy].take_break(request.caller.person.id, seconds)
    await request.reply.update(screens.break_screen(until))
