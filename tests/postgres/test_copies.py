"""From SQLite to PostgreSQL, and back."""

from bot.core.casino import Casino
from bot.hosting.opening import open_casino
from storage.db.database import open_database
from tests.support.loopback.in_process import WatchedClock, running
from tests.support.loopback.process import run_to_end
from tests.support.loopback.tables import deal, stack, worth


async def test_a_casino_moves_to_postgres_in_mid_round_and_is_backed_up_from_there(
    discord, database_url, tmp_path
):
    alice, channel = discord.add_user("Alice"), discord.add_channel(discord.add_guild())
    clock, file = WatchedClock(), tmp_path / "backup.db"
    async with (
        open_database(f"sqlite:///{tmp_path / 'casino.db'}") as database,
        running(discord, Casino(database, clock)) as bot,
    ):
        await stack(bot.casino, channel, "10 10 10 9 " * 2)
        await discord.press(alice, await deal(discord, alice, channel), "Stand").result()
        await bot.pass_time(1)
        table = await deal(discord, alice, channel)

    status, output = await run_to_end(discord, tmp_path, "copy", database_url)
    assert (status, "The books balance. Accounts: 1." in output) == (0, True)

    async with (
        open_database(database_url) as database,
        running(discord, Casino(database, clock)) as bot,
    ):
        await discord.press(alice, table, "Stand").result()
    assert "**1,200 chips**" in table.text

    status, output = await run_to_end(discord, tmp_path, "copy", database_url)
    assert (status, "already holds a casino" in output) == (1, True)

    status, _ = await run_to_end(discord, tmp_path, "backup", str(file), DATABASE_URL=database_url)
    assert status == 0
    async with open_casino(f"sqlite:///{file}", create=False) as restored:
        assert await worth(restored, channel, alice) == 1200
        assert (await restored.audit()).faults == []
