import asyncio

from bot.core.casino import Casino
from bot.features.economy.service.economy import Economy
from storage import notes
from storage.db.database import open_database
from tests.support.loopback.in_process import WatchedClock, running
from tests.support.loopback.tables import deal, stack
from tests.support.players import ALICE, by, worth

DROP_THE_OTHERS = (
    "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


async def test_a_press_counts_after_the_server_has_dropped_each_connection(discord, database_url):
    import asyncpg

    alice, channel = discord.add_user("Alice"), discord.add_channel(discord.add_guild())
    async with (
        open_database(database_url) as database,
        running(discord, Casino(database, WatchedClock())) as bot,
    ):
        await stack(bot.casino, channel, "10 10 10 9")
        table = await deal(discord, alice, channel)
        await bot.quiet()
        admin = await asyncpg.connect(database_url)
        await admin.execute(DROP_THE_OTHERS)
        await admin.close()
        await discord.press(alice, table, "Stand").result()
    assert "**1,100 chips**" in table.text


async def test_no_read_fails_after_the_server_has_dropped_each_connection(casino, database_url):
    import asyncpg

    async def read_at_once():
        return await asyncio.gather(*(worth(casino) for _ in range(8)))

    await casino[Economy].daily(by(ALICE))
    before = await read_at_once()
    admin = await asyncpg.connect(database_url)
    for _ in range(3):
        await admin.execute(DROP_THE_OTHERS)
        assert await read_at_once() == before
    await admin.close()


async def test_a_change_counts_once_if_its_connection_is_lost_half_way(casino):
    def change(unit):
        unit.put(ref, (unit.get(ref) or "") + "x")
        if ending := next(endings, None):
            unit.read(lambda connection: connection.exec_driver_sql(ending))

    ref, endings = notes.ref("tally"), iter(["SELECT pg_terminate_backend(pg_backend_pid())"])
    await casino.database.write(change)
    assert await casino.recall("tally") == "x"
