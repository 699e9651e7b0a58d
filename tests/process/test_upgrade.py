"""A casino and its messages, as version 1.0 left them. The files are never made again.

Alice has split eights at the shared table. Bob has a bet waiting there, and has won a solo round.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.db import backup, engines, upgrade, urls
from tests.conftest import POSTGRES, new_postgres_database
from tests.loopback.tables import cards_of, nets_of, worth

FOLDER = Path(__file__).with_name("release-1.0")
RELEASE = json.loads((FOLDER / "messages.json").read_text(encoding="utf-8"))


async def copy_without_migrating(source_url, target_url):
    source, target = (engines.make_engine(urls.read_url(url)) for url in (source_url, target_url))
    async with target.connect() as connection:
        await connection.run_sync(upgrade.upgrade, "0001")
    await backup.copy(source, target)
    await source.dispose()
    await target.dispose()


@pytest.fixture
async def database_url(tmp_path):
    file = tmp_path / "released.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((FOLDER / "database.sql").read_text(encoding="utf-8"))
    if POSTGRES:
        async with new_postgres_database() as url:
            await copy_without_migrating(f"sqlite:///{file}", url)
            yield url
    else:
        yield f"sqlite:///{file}"


@pytest.fixture
def clock(clock):
    clock.time = RELEASE["time"]
    return clock


@pytest.fixture
def channel(discord):
    channel = discord.add_channel(discord.add_guild(), id=RELEASE["channel_id"])
    assert channel.guild_id == RELEASE["server_id"]
    return channel


@pytest.fixture
def players(discord):
    return [discord.add_user(name, id=id) for name, id in RELEASE["players"].items()]


@pytest.fixture
def messages(discord, channel):
    return {
        name: discord.post(channel, body, {}, id=int(body["id"]))
        for name, body in RELEASE["messages"].items()
    }


async def test_a_hand_in_play_is_finished_with_the_buttons_of_its_old_message(
    discord, channel, players, messages, bot, casino
):
    (alice, _), table = players, messages["hand in play"]
    old = table.copy()
    assert "Best move: Double" in (await discord.press(alice, old, "Hint").result()).text
    await discord.press(alice, old, "Double").result()
    assert len(cards_of(table)["Alice"]) == 5
    await discord.press(alice, table, "Stand").result()
    assert "You win 300" in table.text
    assert await worth(casino, channel, alice) == 1300
    assert await casino.database.read(upgrade.stored_revision) == upgrade.revisions()[-1]


async def test_an_old_hand_that_is_left_alone_times_out_in_its_old_message(
    discord, channel, players, messages, bot, casino
):
    await bot.pass_time(45)
    assert nets_of(messages["hand in play"]) == {"Alice": "+200"}


async def test_the_buttons_of_an_old_result_and_an_old_notice_work(
    discord, channel, players, messages, bot, casino
):
    _, bob = players
    taken_back = await discord.press(bob, messages["waiting bet"], "Take back").result()
    assert "Your bet of 50 is back" in taken_back.text
    table = (await discord.press(bob, messages["solo result"], "Play again").result()).live
    assert len(cards_of(table)["Bob"]) == 2
    await bot.pass_time(1)
    await discord.press(bob, table, "Stand").result()
    assert "You lose" in table.text
