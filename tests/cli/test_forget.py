"""`forget`, with which a host honours a request to delete."""

import asyncio

import pytest

from bot.features.moderation.service import Moderation
from bot.features.privacy.service import Privacy
from bot.features.tables.service.tables import Tables
from bot.hosting.service import Hosting
from domain import Move
from domain.economy.accounts import DAY
from tests.features.privacy.test_service import stored
from tests.hosting.test_restoring import finish
from tests.support.command_line import blackjack
from tests.support.full_casino import all_rows, fill_each_table
from tests.support.players import ALICE, BOB, SERVER, by, deal, play
from tests.support.settings import set_settings

OTHER = SERVER + 1


@pytest.fixture
def forget(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    return lambda *words: asyncio.to_thread(blackjack, "forget", *map(str, words))


async def test_a_person_is_forgotten_but_not_in_mid_hand(casino, forget):
    view = await deal(casino, "10 10 10 9")
    status, output = await forget("--user", ALICE.id)
    assert (status, "has chips on a table" in output) == (1, True)
    await play(casino, view, Move.STAND)
    assert "Deleted the data of user 11" in (await forget("--user", ALICE.id))[1]
    assert "Alice" not in str(await casino.database.read(all_rows))
    assert "Nothing was deleted" in (await forget("--user", ALICE.id))[1]


async def test_a_server_is_forgotten_whole_and_no_other_is_touched(casino, forget):
    async def use(server):
        for person, channel in ((ALICE, 1), (BOB, 2)):
            view = (await casino[Tables].bet(by(person, channel, server), "10")).round
            await finish(casino, view, person)
        await deal(casino, "10 10 10 9", channel=3, server=server)

    await use(OTHER)
    await casino[
        Hosting
    ].abandon_seeds_of_a_copy()  # This retires shoes, so some proofs are stored.
    before = await casino.database.read(all_rows)
    await use(SERVER)
    await casino[Privacy].delete(BOB.id)
    assert "Players: 1" in (await forget("--server", SERVER))[1]
    after = await casino.database.read(all_rows)
    assert str(SERVER) not in str(after)
    assert after["rounds"] == before["rounds"]
    assert after["shoes"] == before["shoes"] != set()
    assert await casino[Hosting].count_players(OTHER) == 1

    await forget("--server", OTHER)
    left = await casino.database.read(all_rows)
    assert {name for name, rows in left.items() if rows} == {"receipts"}
    assert "Nothing was deleted" in (await forget("--server", OTHER))[1]


async def test_a_server_is_forgotten_in_each_table(casino, forget):
    await fill_each_table(casino)
    await forget("--server", SERVER)
    left = await casino.database.read(all_rows)
    personal = {"receipts", "breaks", "tips", "challenge_attempts"}
    assert {name for name, rows in left.items() if rows} == personal


async def test_a_person_is_forgotten_in_each_table_but_those_that_the_policy_keeps(casino, forget):
    game = await fill_each_table(casino)
    status, output = await forget("--user", ALICE.id)
    assert (status, "User 11 is playing in a tournament" in output) == (1, True)
    await game.wait(DAY)
    assert (await forget("--user", ALICE.id))[0] == 0
    assert await stored(casino) == {"leavers", "breaks", "role_grants"}  # A role must be taken.
    assert "Alice" not in str(await casino.database.read(all_rows))


async def test_a_person_with_no_account_is_taken_out_of_the_waiting_log(casino, forget):
    await set_settings(casino, by(ALICE), log_channel=5)
    await casino[Moderation].ban(by(ALICE), BOB)
    for person in (ALICE, BOB):
        assert person.name in str(await casino.database.read(all_rows))
        assert "Deleted the data" in (await forget("--user", person.id))[1]
        assert person.name not in str(await casino.database.read(all_rows))
    assert await stored(casino, BOB) == {"bans"}


@pytest.mark.parametrize("words", [(), ("--user", 1, "--server", 2), ("--server", 0)])
async def test_it_needs_exactly_one_real_id(forget, words):
    assert (await forget(*words))[0] == 2
