"""Two bot processes on one PostgreSQL."""

import asyncio

from bot.discord_ui.taps import SECOND_TAP_SECONDS
from bot.hosting.opening import open_casino
from storage.db.upgrade import _SCHEMA_LOCK
from tests.support.loopback.process import BotProcess, run_to_end
from tests.support.loopback.tables import deal, nets_of, stack, worth
from tests.support.loopback.waiting import until
from tests.support.players import ALICE, by
from tests.support.postgres_locks import count_waiting
from tests.support.settings import set_settings


async def shorten_turns(casino, server_id):
    await set_settings(casino, by(ALICE, server=server_id), turn_seconds=2)


async def test_each_process_serves_its_shard_and_outlives_the_other(
    discord, database_url, tmp_path
):
    def process(shard):
        settings = {"DATABASE_URL": database_url, "SHARD_COUNT": 2, "SHARD_IDS": str(shard)}
        return BotProcess(discord, tmp_path, "bot", **settings)

    async def deal_twenty(channel):
        await stack(casino, channel, "10 10 10 9")
        return await deal(discord, alice, channel)

    alice, results = discord.add_user("Alice"), []
    discord.watch = lambda message: nets_of(message) and results.append(message.id)
    played = [discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1)]
    idle = [discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1) * 3]
    async with process(0) as first, process(1) as second:
        await asyncio.gather(first.start(), second.start())
        async with open_casino(database_url) as casino:
            tables = [await deal_twenty(channel) for channel in played]

            await second.kill()
            await discord.press(alice, tables[0], "Stand").result()
            await second.start()
            await discord.press(alice, tables[1], "Stand").result()

            for channel in idle:
                await shorten_turns(casino, channel.guild_id)
                tables.append(await deal_twenty(channel))
            await until(lambda: all(map(nets_of, tables)))
            assert await asyncio.gather(first.terminate(), second.terminate()) == [0, 0]

            assert sorted(results) == [table.id for table in tables]
            assert [await worth(casino, each, alice) for each in played + idle] == [1100] * 8
            assert (await casino.audit()).faults == []
        assert len(discord.syncs) == 1
        assert "ERROR" not in first.output + second.output


async def test_processes_that_reach_the_migration_together_migrate_once(
    discord, database_url, tmp_path
):
    import asyncpg

    async def all_wait():
        return await count_waiting(holder) == 2

    holder = await asyncpg.connect(database_url)
    await holder.execute("SELECT pg_advisory_lock($1)", _SCHEMA_LOCK)
    games = asyncio.gather(
        *(run_to_end(discord, tmp_path, "play", DATABASE_URL=database_url) for _ in "12")
    )
    await until(all_wait)
    await holder.close()
    assert [status for status, _ in await games] == [0, 0]


async def test_tournaments_and_duels_run_on_each_shard_and_outlive_a_process(
    discord, database_url, tmp_path
):
    def process(shard):
        settings = {"DATABASE_URL": database_url, "SHARD_COUNT": 2, "SHARD_IDS": str(shard)}
        return BotProcess(discord, tmp_path, "bot", **settings)

    async def press(player, message, label):
        await asyncio.sleep(SECOND_TAP_SECONDS + 0.5)  # A quicker tap would be ignored.
        return await discord.press(player, message, label).result()

    async def play(player, message, label):
        table = (await press(player, message, label)).live
        while "That was your last hand" not in table.text and table.buttons:
            wanted = ("No insurance", "No thanks", "Stand", "Deal", "Play again")
            await press(player, table, next(filter(table.buttons.get, wanted)))

    async def post(who, channel, command, **options):
        return (await discord.slash(who, channel, command, **options).result()).live

    alice, bob = discord.add_user("Alice", manage_guild=True), discord.add_user("Bob")
    channels = [discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1)]
    async with process(0) as first, process(1) as second:
        await asyncio.gather(first.start(), second.start())
        plan = {"starts_in": 0, "hands": 2, "fee": "50", "prize": "100"}
        held = [await post(alice, each, "casino tournament start", **plan) for each in channels]
        duels = [await post(alice, each, "duel", player=bob, stake="10") for each in channels]
        await asyncio.gather(*(play(who, each, "Enter") for who in (alice, bob) for each in held))
        await second.kill()
        await second.start()
        await asyncio.gather(*(play(bob, each, "Accept") for each in duels))
        await until(lambda: all("Enter" in each.buttons for each in duels))
        await asyncio.gather(*(play(alice, each, "Enter") for each in duels))
        for channel in channels:
            await post(alice, channel, "casino tournament end")
        await until(lambda: all("🥇" in each.text or "🤝" in each.text for each in held + duels))
        async with open_casino(database_url) as casino:
            for channel in channels:
                assert sum([await worth(casino, channel, who) for who in (alice, bob)]) == 2100
            assert (await casino.audit()).faults == []
        assert "ERROR" not in first.output + second.output
