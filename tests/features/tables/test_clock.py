"""A machine whose clock was wrong for a moment."""

from domain.economy.accounts import DAY
from tests.support.loopback.tables import deal, nets_of, stack
from tests.support.loopback.waiting import until


async def test_an_idle_hand_stands_after_a_reconnect_that_was_dated_tomorrow(
    discord, bot, casino, clock, alice, channel
):
    await stack(casino, channel, "10 10 10 9")
    clock.time += DAY
    discord.gateway.reconnect()
    await until(lambda: discord.gateway.resumes and bot.uptime.shards.ids)
    clock.time -= DAY
    table = await deal(discord, alice, channel)
    await bot.pass_time(120)
    assert nets_of(table) == {"Alice": "+100"}
