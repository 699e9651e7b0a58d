"""`/balance`, `/daily`, `/give` and the Top up and Daily chips buttons."""

import discord
from discord import app_commands

from bot.discord_ui.request import Request, command, person_of
from bot.features.economy.screens import economy as words
from bot.ui.i18n import N_


@app_commands.command(description=N_("See your chips"))
@command
async def balance(request: Request) -> None:
    caller, casino = request.caller, request.casino
    found = await casino.economy.balance(caller.server_id, caller.person.id)
    if found.account:
        await casino.leaderboards.refresh_name(caller, found.account.name)
    break_ends = await casino.economy.break_ends(caller.person.id)
    await request.reply.private(words.balance_screen(found, casino.clock.now(), break_ends))


@app_commands.command(description=N_("Collect today's free chips"))
@command
async def daily(request: Request) -> None:
    await claim_daily(request)


async def claim_daily(request: Request) -> None:
    await request.reply.private(
        words.daily_screen(await request.casino.economy.daily(request.caller))
    )


@app_commands.command(description=N_("Give chips to another player"))
@app_commands.describe(player=N_("Who gets them"), amount=N_("Such as 50, 1k or half"))
@app_commands.guild_only()
@command
async def give(request: Request, player: discord.User, amount: str) -> None:
    paid = await request.casino.economy.give(request.caller, person_of(player), amount)
    with request.in_public(paid.settings) as send:
        await send(words.gift_screen(paid, player.display_name))


async def top_up(request: Request) -> None:
    paid = await request.casino.economy.top_up(request.caller)
    await request.reply.private(words.top_up_screen(paid))
