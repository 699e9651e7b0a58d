"""Casinos and their messages, as releases left them. The files are never made again.

In each, Alice has split eights at the shared table, and Bob has won a solo round. In 1.0, Bob has a
bet waiting. In 1.1, he has a hand at a private table, and Carol has one in a tournament.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import column, select, table

from bot.features.tables.commands.messages import FRAME_SECONDS
from storage.db import upgrade
from tests.storage.dumps import on_the_engine_under_test
from tests.support.loopback.tables import cards_of, nets_of, worth

# It said whether a price could still be refunded. Such a price is now held as a stake.
DROPPED = {("role_grants", "season")}


def of_release(*versions):
    return pytest.mark.parametrize("version", versions)


@pytest.fixture
def folder(version):
    return Path(__file__).with_name(f"release-{version}")


@pytest.fixture
def release(folder):
    return json.loads((folder / "messages.json").read_text(encoding="utf-8"))


def load_dump(folder, file):
    connection = sqlite3.connect(file)
    connection.executescript((folder / "database.sql").read_text(encoding="utf-8"))
    return connection


@pytest.fixture
async def database_url(folder, tmp_path):
    load_dump(folder, tmp_path / "released.db").close()
    async with on_the_engine_under_test(f"sqlite:///{tmp_path / 'released.db'}") as url:
        yield url


@pytest.fixture
def clock(clock, release):
    clock.time = release["time"]
    return clock


@pytest.fixture
def channel(discord, release):
    channel = discord.add_channel(discord.add_guild(), id=release["channel_id"])
    assert channel.guild_id == release["server_id"]
    return channel


@pytest.fixture
def players(discord, release):
    return [discord.add_user(name, id=id) for name, id in release["players"].items()]


@pytest.fixture
def messages(discord, channel, release):
    return {
        name: discord.post(channel, body, {}, id=int(body["id"]))
        for name, body in release["messages"].items()
    }


@of_release("1.0", "1.1")
async def test_each_row_is_still_there(folder, casino):
    def rows(connection, name, columns):
        return set(connection.execute(select(table(name, *map(column, columns)))))

    with closing(load_dump(folder, ":memory:")) as released:
        listed = released.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        # The marks were a cache, and the notes describe one installation.
        for name in {name for (name,) in listed} - {"alembic_version", "marks", "notes"}:
            found = released.execute(f"SELECT * FROM {name}")
            columns = [each[0] for each in found.description if (name, each[0]) not in DROPPED]
            before = set(
                released.execute(f"SELECT {', '.join(f'[{c}]' for c in columns)} FROM {name}")
            )
            assert await casino.database.read(rows, name, columns) == before, name
    assert await casino.database.read(upgrade.stored_revision) == upgrade.revisions()[-1]


@of_release("1.0")
async def test_a_hand_of_1_0_is_brought_back_and_finished(
    discord, channel, players, messages, bot, casino
):
    alice, _ = players
    table = (await discord.slash(alice, channel, "blackjack").result()).live
    assert cards_of(table)["Alice"] == ["8♠", "3♠", "8♦"]
    await finish_the_split(discord, bot, alice, table)
    assert await worth(casino, channel, alice) == 1300


@of_release("1.0")
async def test_a_button_of_1_0_says_how_to_go_on(discord, players, messages, bot):
    answer = await discord.press(players[0], messages["hand in play"], "Double").result()
    assert "/blackjack" in answer.text


@of_release("1.1")
async def test_the_hands_of_1_1_are_finished_with_their_own_buttons(
    discord, channel, players, messages, bot, casino
):
    alice, bob, carol = players
    await finish_the_split(discord, bot, alice, messages["hand in play"])
    for player, name in ((bob, "private hand"), (carol, "tournament hand")):
        await discord.press(player, messages[name], "Stand").result()
        assert "You win 50" in messages[name].text
    assert "Stack **1,050**" in messages["tournament hand"].text
    assert [await worth(casino, channel, each) for each in (alice, bob)] == [1300, 1250]


async def finish_the_split(discord, bot, alice, table):
    assert "Best move: Double" in (await discord.press(alice, table, "Hint").result()).text
    await discord.press(alice, table, "Double").result()
    assert len(cards_of(table)["Alice"]) == 5
    await bot.pass_time(1)
    await discord.press(alice, table, "Stand").result()
    await bot.pass_time(1)
    assert nets_of(table) == {"Alice": "+300"}


@of_release("1.0", "1.1")
async def test_an_old_hand_that_is_left_alone_times_out_in_its_old_message(
    discord, channel, players, messages, bot, casino
):
    await bot.pass_time(45)
    await bot.pass_time(FRAME_SECONDS)
    assert nets_of(messages["hand in play"]) == {"Alice": "+200"}


@of_release("1.0")
async def test_a_waiting_bet_is_taken_back_and_an_old_solo_table_deals_again(
    discord, channel, players, messages, bot, casino
):
    _, bob = players
    taken_back = await discord.press(bob, messages["waiting bet"], "Take back").result()
    assert "Your bet of 50 is back" in taken_back.text
    table = (await discord.slash(bob, channel, "blackjack", solo=True).result()).live
    assert len(cards_of(table)["Bob"]) == 2
    await bot.pass_time(1)
    await discord.press(bob, table, "Stand").result()
    await bot.pass_time(1)
    assert "You lose" in table.text
