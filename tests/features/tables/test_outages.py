"""A clock may run out only if the bot knows that its player could have acted."""

import socket
from contextlib import contextmanager
from unittest.mock import patch

import aiohttp
import pytest

from bot.features.privacy.service import Privacy
from bot.hosting.monitor import monitor
from tests.support.loopback.errors import Fault
from tests.support.loopback.tables import cards_of, deal, key_of, nets_of, stack, worth
from tests.support.loopback.waiting import until
from tests.support.loopback.world import ids_dated_by
from tests.support.stacking import stack_table

ELEVEN_AGAINST_TEN = "6 10 5 10 10"


@contextmanager
def silence(discord):
    """No probe can be answered meanwhile, so the bot need not wait long for one."""
    with discord.gateway.silent(), patch("bot.discord_ui.probe.PATIENCE_SECONDS", 0.05):
        yield


@pytest.fixture
async def table(discord, bot, casino, alice, channel):
    await stack(casino, channel, ELEVEN_AGAINST_TEN)
    table = await deal(discord, alice, channel, "500")
    await bot.pass_time(1)
    return table


@pytest.fixture
async def health(bot):
    async def get():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.status, (await response.text()).strip()

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with monitor(bot, "127.0.0.1", port):
        yield get


@contextmanager
def failing_writes(casino):
    dialect = casino.database.writer.engine.dialect
    with patch.object(dialect, "do_commit", side_effect=OSError("the disk is full")):
        yield


@pytest.mark.parametrize("seconds", [10, 43, 49, 300])
async def test_a_hand_outlasts_writes_that_fail(
    discord, bot, casino, alice, channel, table, health, seconds
):
    with failing_writes(casino):
        assert "Your chips are safe" in (await discord.press(alice, table, "Hit").result()).text
        await bot.pass_time(seconds)
        assert await health() == (503, "the database cannot be written to")
        assert "Your chips are safe" in (await discord.press(alice, table, "Hit").result()).text
    await bot.pass_time(44)
    assert not nets_of(table)
    assert await health() == (200, "ok")
    await discord.press(alice, table, "Hit").result()
    assert await worth(casino, channel, alice) == 1500


async def test_a_hand_outlasts_a_gateway_that_falls_silent(
    discord, bot, casino, alice, channel, table, health
):
    with silence(discord):
        await bot.pass_time(10)
        assert await health() == (503, "Discord's gateway is silent")
        await bot.pass_time(45)
    assert not nets_of(table)
    await bot.pass_time(40)
    assert not nets_of(table)
    assert await health() == (200, "ok")
    await discord.press(alice, table, "Hit").result()
    assert await worth(casino, channel, alice) == 1500


async def test_a_press_that_was_held_up_by_the_silence_still_counts(discord, bot, alice, table):
    with silence(discord):
        hit = discord.press(alice, table, "Hit")
        await bot.pass_time(55)
    await hit.result()
    assert len(cards_of(table)["Alice"]) == 3


async def test_a_renewed_clock_does_run_out(discord, bot, casino, table):
    with silence(discord):
        await bot.pass_time(50)
    await bot.pass_time(110)
    assert nets_of(table) == {"Alice": "-500"}


async def test_a_shard_with_no_server_to_ask_about_waits_for_a_heartbeat(
    discord, bot, channel, table
):
    discord.remove_bot(channel.guild)
    await until(lambda: not bot.guilds)
    with silence(discord):
        await bot.pass_time(55)
    assert not nets_of(table)
    await bot.pass_time(1)
    assert nets_of(table) == {"Alice": "-500"}


async def test_a_hand_outlasts_a_gateway_that_delivers_each_press_late(
    discord, bot, casino, clock, alice, channel
):
    with ids_dated_by(clock.now):
        await stack(casino, channel, ELEVEN_AGAINST_TEN)
        table = await deal(discord, alice, channel, "500")
        await bot.pass_time(20)
        earlier = discord.slash(discord.add_user("Bob"), channel, "balance", deliver=False)
        await bot.pass_time(20)
        hit = discord.press(alice, table, "Hit", deliver=False)
        await bot.pass_time(4)
        clock.time += 2  # The deadline has passed, and the timer is about to see that.
        await earlier.deliver().result()
        await bot.pass_time(20)
        assert not nets_of(table)
        await hit.deliver().result()
    assert await worth(casino, channel, alice) == 1500


def fail_calls(discord, fault, *kinds):
    discord.fault = lambda _, path: fault if not kinds or path.split("/")[1] in kinds else None


async def test_a_hand_dealt_in_an_outage_of_the_api_is_shown_with_a_new_clock(
    discord, bot, casino, alice, channel, health
):
    await stack(casino, channel, ELEVEN_AGAINST_TEN)
    fail_calls(discord, Fault(status=503))
    discord.slash(alice, channel, "blackjack", bet="500")
    await until(lambda: discord.refusals)
    await bot.quiet()
    await bot.pass_time(200)
    assert await health() == (503, "calls to Discord fail")
    fail_calls(discord, None)
    await bot.pass_time(40)
    (table,) = channel.messages
    await discord.press(alice, table, "Hit").result()
    assert await worth(casino, channel, alice) == 1500


async def test_a_hand_outlasts_an_outage_of_the_api_in_which_no_press_arrives(
    discord, bot, casino, alice, channel, table
):
    fail_calls(discord, Fault(status=503))
    await bot.pass_time(100)
    fail_calls(discord, None)
    await bot.pass_time(40)
    assert not nets_of(table)
    await bot.pass_time(20)
    assert nets_of(table) == {"Alice": "-500"}


@pytest.mark.parametrize("fault", [Fault(status=503), Fault(stalls=True)], ids=["503", "no body"])
async def test_no_clock_runs_on_cards_that_could_not_be_drawn(
    discord, bot, casino, alice, channel, monkeypatch, fault
):
    monkeypatch.setattr("bot.discord_ui.pacing._HUNG_SECONDS", 0.2)
    await stack(casino, channel, ELEVEN_AGAINST_TEN)
    fail_calls(discord, fault, "interactions", "webhooks", "channels")
    discord.slash(alice, channel, "blackjack", bet="500")
    await until(lambda: bot.received)
    await bot.quiet()
    await bot.pass_time(60)
    assert not channel.messages
    fail_calls(discord, None)
    await bot.pass_time(40)
    (table,) = channel.messages
    assert len(cards_of(table)["Alice"]) == 2
    assert not nets_of(table)


async def test_a_lasting_refusal_lets_the_clock_run(discord, bot, casino, alice, channel, table):
    table.delete()
    fail_calls(discord, Fault(code=50013), "webhooks", "channels")
    await discord.slash(discord.add_user("Bob"), channel, "blackjack").result()
    await bot.pass_time(60)
    assert await worth(casino, channel, alice) == 500


async def test_a_call_outside_any_table_has_the_same_limit(discord, bot, monkeypatch):
    monkeypatch.setattr("bot.discord_ui.pacing._HUNG_SECONDS", 0.2)
    fail_calls(discord, Fault(stalls=True))
    with pytest.raises(TimeoutError):
        await bot.fetch_user(bot.user.id)


async def test_a_table_that_was_deleted_beside_the_bot_shows_its_next_hand(
    discord, bot, casino, alice, channel
):
    async def deal_alone(text):
        await stack_table(casino, key_of(channel)._replace(owner_id=alice.id), text)
        return (await discord.slash(alice, channel, "blackjack", solo=True).result()).live

    await discord.press(alice, await deal_alone("10 10 10 9"), "Stand").result()
    await bot.pass_time(5)
    await Privacy(casino).delete(alice.id)
    table = await deal_alone("2 10 3 9 4")
    await discord.press(alice, table, "Hit").result()
    assert not table.ephemeral
    assert len(cards_of(table)["Alice"]) == 3
