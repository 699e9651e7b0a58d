"""`/balance`, `/daily` and `/give`, and the buttons for free chips and statements."""

import discord
from discord import app_commands

from bot.discord_ui.commands import command
from bot.discord_ui.request import Request, person_of
from bot.discord_ui.router import handles
from bot.features.economy.screens import economy as screens
from bot.features.economy.screens.statements import STATEMENT, TURN_STATEMENT, statement_screen
from bot.features.economy.service.economy import Economy
from bot.features.economy.service.statements import Statements
from bot.ui.i18n import N_
from bot.ui.screen import Screen


@command(N_("See your chips, your rank and what is ready today"))
async def balance(request: Request) -> Screen:
    home = await request.casino[Economy].home(request.caller)
    return screens.balance_screen(home, request.casino.clock.now())


@command(N_("Collect today's free chips"))
@handles(screens.DAILY)
async def daily(request: Request) -> Screen:
    return screens.daily_screen(await request.casino[Economy].daily(request.caller))


@command(N_("Give chips to another player"), guild_only=True)
@app_commands.describe(player=N_("Who gets them"), amount=N_("Such as 50, 1k or half"))
async def give(request: Request, player: discord.User, amount: str) -> None:
    paid = await request.casino[Economy].give(request.caller, person_of(player), amount)
    with request.in_public(paid.settings) as send:
        await send(screens.gift_screen(paid, player.display_name))


@handles(screens.TOP_UP)
async def top_up(request: Request) -> Screen:
    return screens.top_up_screen(await request.casino[Economy].top_up(request.caller))


@handles(STATEMENT)
async def statement(request: Request, user_id: int) -> Screen:
    return await turn_statement(request, user_id, 0)


@handles(TURN_STATEMENT, in_place=True)
async def turn_statement(request: Request, user_id: int, skip: int) -> Screen:
    is_own = user_id == request.caller.person.id
    if not is_own:
        request.check_moderator()
    found = await request.casino[Statements].page(request.caller.server_id, user_id, skip)
    return statement_screen(found, is_own=is_own)
