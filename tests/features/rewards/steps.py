"""What the tests of rewards share."""

from domain.economy.calendar import Calendar
from tests.support.loopback.tables import deal, stack


def on_role_calls(discord, fault):
    discord.fault = lambda method, path: fault if "/roles/" in path else None


async def skip(bot, seconds):
    bot.casino.clock.time += seconds
    await bot.pass_time(1)


async def win(discord, bot, channel, player, bet):
    await stack(bot.casino, channel, "A 9 K 7")
    await deal(discord, player, channel, bet)
    await bot.pass_time(60)


async def end_week(bot):
    now = bot.casino.clock.time
    await skip(bot, Calendar().start_of_week(Calendar().week(now) + 1) - now)
    await bot.pass_time(70)
