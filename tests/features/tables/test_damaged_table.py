from sqlalchemy import func

from bot.features.economy.service.economy import Economy
from storage import schema
from tests.support.loopback.tables import cards_of, deal, stack, worth


async def truncate_snapshots(casino):
    column = schema.tables.c.snapshot
    change = schema.tables.update().values(snapshot=func.substr(column, 1, 50))
    await casino.database.write_exclusively(lambda unit: unit.execute(lambda c: c.execute(change)))


async def test_players_at_a_damaged_table_are_told_the_way_out(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "10 10 10 9")
    table = await deal(discord, alice, channel)
    await bot.quiet()
    await truncate_snapshots(casino)
    assert "/casino close" in (await discord.press(alice, table, "Hit").result()).text
    assert "/casino close" in (await deal(discord, alice, channel)).text
    manager = discord.add_user("Manager", manage_guild=True)
    await discord.slash(manager, channel, "casino close").result()
    assert await worth(casino, channel, alice) == 1000
    assert cards_of(await deal(discord, alice, channel))


async def test_a_damaged_personal_table_needs_no_manager(discord, bot, casino, alice):
    direct = discord.add_channel(None)
    while "Stand" not in (await deal(discord, alice, direct, "10")).buttons:
        await bot.pass_time(1300)
    await bot.quiet()
    before = await worth(casino, direct, alice)
    await truncate_snapshots(casino)
    assert "has gone back" in (await deal(discord, alice, direct)).text
    assert (await casino[Economy].balance(0, alice.id)).wallet == before * 10
    assert cards_of(await deal(discord, alice, direct))
