"""`blackjack bot` as a process of its own. Starts are slow, so a test may tell a longer story."""

import os
import shutil
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing

import aiohttp
import pytest

from bot.features.economy.service.economy import Economy
from bot.features.tables.service.tables import Tables
from bot.hosting.opening import open_casino, read_casino
from bot.hosting.service import Hosting
from storage.db.database import back_up
from storage.tables import PRIVATE
from tests.support.loopback.errors import Fault
from tests.support.loopback.process import BotProcess, run_to_end
from tests.support.loopback.tables import cards_of, deal, is_frame, key_of, nets_of, stack, worth
from tests.support.loopback.waiting import until
from tests.support.stacking import stack_table

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /proc")


@pytest.fixture
def clock(clock):
    clock.time = time.time()
    return clock


@pytest.fixture
async def process(discord, tmp_path, database_url):
    async with BotProcess(discord, tmp_path, "bot", DATABASE_URL=database_url) as process:
        yield process


async def start_a_worker(discord, process, player, table):
    await discord.slash(player, table.channel, "stats").result()
    assert len(process.family()) > 1


async def stop(process, number):
    status = await process.terminate(number)
    await until(lambda: not process.family())
    assert "Traceback" not in process.output
    return status


def assert_is_short_advice(output, words):
    assert words in output.splitlines()[-1]
    assert len(output.splitlines()) <= 2


async def test_a_hand_goes_on_after_a_kill(discord, process, casino, alice, channel):
    await stack(casino, channel, "10 10 5 9 5")
    await process.start()
    assert "Invite link: https://discord.com/oauth2/authorize" in process.output
    assert f"Database: {casino.database.place} (players: 0)" in process.output
    table = await deal(discord, alice, channel)
    await start_a_worker(discord, process, alice, table)
    await discord.press(alice, table, "Hit").result()
    await stop(process, signal.SIGKILL)
    assert discord.token not in process.output

    await process.start()
    assert "(players: 1)" in process.output
    await discord.press(alice, table, "Stand").result()
    assert nets_of(table) == {"Alice": "+100"}
    assert (
        "**Alice** · **1,100**"
        in (await discord.slash(alice, channel, "leaderboard").result()).text
    )
    assert len(discord.syncs) == 1
    assert await stop(process, signal.SIGINT) == 0


async def test_a_kill_between_settling_and_editing_pays_once_and_shows_the_result(
    discord, process, casino, alice, channel
):
    async def knows_its_message():
        return (await casino[Tables].look(key_of(channel))).message_id

    async def is_paid():
        return (await casino[Economy].balance(channel.guild_id, alice.id)).wallet == 11_000

    await stack(casino, channel, "10 10 10 9")
    await process.start()
    table = await deal(discord, alice, channel)
    await until(knows_its_message)
    discord.fault = lambda *_: Fault(delay=3600)
    discord.press(alice, table, "Stand")
    await until(is_paid)
    await process.kill()
    assert not nets_of(table)

    discord.fault = lambda *_: None
    await casino.remember("commands", "those of an older release")
    await process.start()
    await until(lambda: nets_of(table))
    assert "**1,100 chips**" in table.text
    assert await is_paid()
    assert len(discord.syncs) == 2


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
async def test_a_kill_during_the_dealers_frame_ends_with_the_result_shown_and_paid_once(
    discord, process, casino, alice, channel, private
):
    async def knows_its_message():
        return (await casino[Tables].look(table_id)).message_id

    def kill_at_the_frame(message):
        if is_frame(message):
            os.killpg(process.pid, signal.SIGKILL)

    table_id = key_of(channel)
    if private:
        table_id = table_id._replace(owner_id=alice.id, label=PRIVATE)
    await stack_table(casino, table_id, "10♠ 10♥ 10♦ 6♣ 9♠")
    await process.start()
    command = discord.slash(alice, channel, "blackjack", bet="100", private=private)
    discord.watch = kill_at_the_frame
    table = (await command.result()).live
    await until(knows_its_message)
    discord.press(alice, table, "Stand")
    assert await process.wait() == -signal.SIGKILL
    assert (is_frame(table), nets_of(table), table.ephemeral) == (True, {}, private)
    assert "9♠" not in cards_of(table)["Dealer"]
    assert await worth(casino, channel, alice) == 1100

    await process.start()
    if private:  # The token that could edit it died with the process.
        discord.press(alice, table, "Show result")
    await until(lambda: nets_of(table))
    assert nets_of(table) == {"Alice": "+100"}
    assert cards_of(table)["Dealer"] == ["10♥", "6♣", "9♠"]
    assert "Play again" in table.buttons
    assert list(channel.by_id.values()) == [table]
    assert await worth(casino, channel, alice) == 1100


async def test_an_operator_watches_it_backs_it_up_and_restores_the_copy(
    discord, process, casino, alice, channel, tmp_path, database_url
):
    async def get(page):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{page}") as response:
            return response.status, await response.text()

    async def is_healthy():
        return await get("health") == (200, "ok\n")

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = process.settings["METRICS_PORT"] = free.getsockname()[1]
    await stack(casino, channel, "10 10 10 9")
    await process.start()
    await until(is_healthy)
    table = await deal(discord, alice, channel)
    await start_a_worker(discord, process, alice, table)
    assert 'blackjack_interaction_seconds_count{outcome="done"}' in (await get("metrics"))[1]
    copy = tmp_path / "copy.db"
    status, _ = await run_to_end(discord, tmp_path, "backup", str(copy), DATABASE_URL=database_url)
    assert (status, copy.stat().st_mode & 0o777) == (0, 0o600)
    assert await stop(process, signal.SIGTERM) == 0

    process.settings["DATABASE_URL"] = f"sqlite:///{copy}"
    await process.start()
    await discord.press(alice, table, "Stand").result()
    assert "**1,100 chips**" in table.text
    async with open_casino(f"sqlite:///{copy}") as restored:
        assert (await restored.audit()).faults == []


async def test_a_second_bot_on_one_file_is_refused(discord, tmp_path):
    async with open_casino(f"sqlite:///{tmp_path / 'casino.db'}", for_bot=True):
        status, output = await run_to_end(discord, tmp_path, "bot")
    assert status == 1
    assert_is_short_advice(output, "Another bot is running on this file")


@pytest.mark.parametrize(
    ("token", "advice"), [(None, "There is no token"), ("not.the.one", "Discord refused the token")]
)
async def test_a_bad_token_gets_advice_and_no_restart(discord, tmp_path, token, advice):
    status, output = await run_to_end(discord, tmp_path, "bot", DISCORD_TOKEN=token)
    assert status == 78
    assert_is_short_advice(output, advice)
    assert "not.the.one" not in output


async def test_a_database_that_cannot_be_opened_gets_advice(discord, tmp_path):
    (tmp_path / "casino.db").write_text("This is no database, but a shopping list.")
    status, output = await run_to_end(discord, tmp_path, "bot")
    assert status == 1
    assert_is_short_advice(output, f"Cannot use the database at {tmp_path / 'casino.db'}")


@pytest.mark.parametrize(("setting", "folder"), [(None, "backups"), ("my backups", "my backups")])
async def test_a_first_start_says_that_its_casino_is_new_and_backs_it_up(
    discord, tmp_path, setting, folder
):
    async with BotProcess(discord, tmp_path, "bot", BACKUP_FOLDER=setting) as process:
        await process.start()
        assert f"NEW, EMPTY CASINO at {tmp_path / 'casino.db'}" in process.output
        await until(lambda: "Saved the daily backup" in process.output)
        assert await stop(process, signal.SIGTERM) == 0
    assert len(list(tmp_path.glob(f"{folder}/daily-*.db"))) == 1


async def test_a_bot_with_backups_off_takes_none_and_logs_a_removal(discord, tmp_path):
    guild = discord.add_guild()
    async with BotProcess(discord, tmp_path, "bot", BACKUP_FOLDER="off") as process:
        await process.start()
        await until(lambda: "Dealing as" in process.output)
        discord.gateway.dispatch(guild.id, "GUILD_DELETE", {"id": str(guild.id)})
        await until(lambda: f"blackjack forget --server {guild.id}" in process.output)
    assert [each for each in tmp_path.iterdir() if each.is_dir()] == []


@pytest.mark.parametrize("is_hand_made", [False, True])
async def test_a_backup_copied_over_a_killed_bots_database_is_not_undone(
    discord, tmp_path, alice, channel, is_hand_made
):
    async def count_players():
        async with read_casino("sqlite:///casino.db") as casino:
            assert (await casino.audit()).faults == []
            return await casino[Hosting].count_players()

    async with BotProcess(discord, tmp_path, "bot") as process:
        await process.start()
        if is_hand_made:
            await stop(process, signal.SIGTERM)
            shutil.copyfile("casino.db", "copy.db")
            await process.start()
        else:
            await back_up("sqlite:///casino.db", tmp_path / "copy.db")
        await deal(discord, alice, channel)
        await process.kill()
        await process.start()
        assert "(players: 1)" in process.output  # A file's own log is kept.
        await deal(discord, discord.add_user("Bob"), discord.add_channel(channel.guild))
        await process.kill()
        shutil.copyfile("copy.db", "casino.db")
        await process.start()
        assert "(players: 0)" in process.output
        assert "casino.db was replaced" in process.output
    assert await count_players() == 0


@pytest.mark.parametrize("moment", ["while it runs", "while it is stopped"])
async def test_a_hand_made_copy_that_is_put_back_gets_new_shoes(
    discord, tmp_path, alice, channel, moment
):
    file, copy = tmp_path / "casino.db", tmp_path / "copy.db"

    def take_copy():
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)

    async with BotProcess(discord, tmp_path, "bot") as process:
        await process.start()
        await deal(discord, alice, channel)
        take_copy()
        await stop(process, signal.SIGTERM)
        if moment == "while it is stopped":
            take_copy()
            await process.start()
            assert "new shoes" not in process.output
            await process.kill()
            for log in tmp_path.glob("casino.db-*"):
                log.unlink()
        file.write_bytes(copy.read_bytes())
        await process.start()
        assert "new shoes: 1" in process.output
