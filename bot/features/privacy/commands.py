"""`/privacy` and its buttons."""

from functools import partial

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request
from bot.discord_ui.router import handles
from bot.features.economy.screens.statements import statement_text
from bot.features.economy.service.economy import Economy
from bot.features.privacy import screens
from bot.features.privacy.service import Privacy
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@command(N_("See what is stored, get or delete it, or take a break"))
async def privacy(request: Request) -> Screen:
    break_ends = await request.casino[Economy].break_ends(request.caller.person.id)
    return screens.privacy_screen(request.app.contact, break_ends)


@handles(screens.MY_DATA)
async def my_data(request: Request) -> Screen:
    request.check_may_attach()
    service, user_id = request.casino[Privacy], request.caller.person.id
    servers = map(request.interaction.client.get_guild, await service.servers_of(user_id))
    names = {}
    for server in filter(None, servers):
        names[server.id] = server.name
        names |= {role.id: role.name for role in server.roles if not role.is_default()}
    write = partial(statement_text, names)
    data, statement = await service.my_data(user_id), await service.my_statement(user_id, write)
    return screens.my_data_screen(data, statement)


@handles(screens.ASK_DELETE)
async def ask_delete(request: Request) -> Screen:
    return screens.ask_delete_screen()


@handles(screens.DELETE, in_place=True)
async def delete(request: Request) -> Screen:
    await request.casino[Privacy].delete(request.caller.person.id)
    return screens.deleted_screen()


@handles(screens.ASK_BREAK)
async def ask_break(request: Request) -> Screen:
    return screens.ask_break_screen()


@handles(screens.ASK_LONG_BREAK, in_place=True)
async def ask_long_break(request: Request, seconds: int) -> Screen:
    return screens.ask_long_break_screen(seconds, request.casino.clock.now())


@handles(screens.BREAK, in_place=True)
async def take_break(request: Request, seconds: int) -> Screen:
    until = await request.casino[Privacy].take_break(request.caller.person.id, seconds)
    return screens.break_screen(until)
