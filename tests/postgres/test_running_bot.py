"""`restore` and `copy` beside a bot, directly and behind PgBouncer."""

import asyncio
import shutil

import pytest

from bot.hosting.opening import open_casino
from storage.db import heartbeat
from storage.db.database import open_database
from tests.support.command_line import blackjack
from tests.support.loopback.process import BotProcess
from tests.support.loopback.waiting import until
from tests.support.postgres_locks import count_waiting


@pytest.fixture(autouse=True)
def backup(migrated_file, database_url, monkeypatch):
    shutil.copy(migrated_file, "b.db")
    monkeypatch.setenv("DATABASE_URL", database_url)


async def run(command):
    return await asyncio.to_thread(blackjack, *command.split())


async def is_refused(command):
    status, output = await run(command)
    return status == 1 and "A bot is running on it" in output


async def age_the_heartbeats(url):
    async with open_database(url) as database, database.engine.begin() as connection:
        await connection.exec_driver_sql("UPDATE notes SET value = '0' WHERE name LIKE 'running %'")


@pytest.mark.parametrize("command", ["restore b.db", "copy sqlite:///new.db"])
async def test_it_is_refused_until_the_last_process_has_stopped(pooled, command):
    async with open_casino(pooled, for_bot=True):
        async with open_casino(pooled, for_bot=True):
            assert await is_refused(command)
        assert await is_refused(command)
        assert (await run("backup other.db"))[0] == 0
    assert (await run(command))[0] == 0


async def test_nothing_is_copied_into_the_empty_casino_of_a_running_bot(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///b.db")
    async with open_casino(database_url, for_bot=True):
        assert await is_refused(f"copy {database_url}")


async def test_a_killed_bot_is_in_the_way_only_for_a_while(discord, tmp_path, database_url):
    async with BotProcess(discord, tmp_path, "bot", DATABASE_URL=database_url) as process:
        await process.start()
    assert await is_refused("restore b.db")
    await age_the_heartbeats(database_url)
    assert (await run("restore b.db"))[0] == 0


async def test_a_bot_keeps_showing_that_it_runs(database_url, monkeypatch):
    async def has_beaten():
        return min((await database.read(heartbeat._ages)).values()) < 3600

    monkeypatch.setattr(heartbeat, "_BEAT_SECONDS", 0.05)
    async with open_database(database_url, for_bot=True) as database:
        await age_the_heartbeats(database_url)
        await until(has_beaten)


async def test_a_bot_that_starts_during_a_restore_waits_for_it(database_url):
    import asyncpg

    async def start():
        async with open_database(database_url, for_bot=True):
            pass

    async def waits():
        return await count_waiting(watcher) == 1

    watcher = await asyncpg.connect(database_url)
    async with open_database(database_url) as database, database.engine.begin() as restoring:
        await restoring.run_sync(heartbeat.keep_bots_out)
        bot = asyncio.create_task(start())
        await until(waits)
        assert not bot.done()
    await bot
    await watcher.close()
