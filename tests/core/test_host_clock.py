"""A host whose clock is wrong. Discord's is right."""

import re
import time
from types import SimpleNamespace

import pytest

from bot.core import clock as clocks
from bot.features.economy.service.economy import Economy
from domain.economy.accounts import DAY
from tests.support.loopback.process import BotProcess
from tests.support.loopback.tables import deal, stack


@pytest.mark.parametrize(("error", "word"), [(-120, "seconds slow"), (30 * DAY, "seconds fast")])
async def test_countdowns_and_daily_chips_go_by_discords_time(
    discord, casino, database_url, tmp_path, alice, channel, error, word
):
    await stack(casino, channel, "10 10 10 9")
    settings = {"DATABASE_URL": database_url, "CLOCK_ERROR": error}
    entry = "tests.support.wrong_clock:main"
    async with BotProcess(discord, tmp_path, "bot", entry=entry, **settings) as process:
        await process.start()
        assert word in process.output
        before = time.time()
        table = await deal(discord, alice, channel)
        await discord.slash(alice, channel, "daily").result()
    assert before + 40 < int(re.search(r"<t:(\d+):R>", table.text)[1]) < time.time() + 50
    account = (await casino[Economy].balance(channel.guild_id, alice.id)).account
    assert (before - 5) // DAY <= account.daily_day <= time.time() // DAY


@pytest.fixture
def host(monkeypatch):
    """Discord's time is `elapsed`, and the host's is `error` ahead of that."""
    host = SimpleNamespace(elapsed=0, error=0)
    host.time, host.monotonic = lambda: host.elapsed + host.error, lambda: host.elapsed
    monkeypatch.setattr(clocks, "time", host)
    return host


@pytest.mark.parametrize("error", [-120, 120, 30 * DAY])
def test_the_first_answer_sets_the_clock_and_mending_the_host_does_not_move_it(host, error):
    host.error = error
    clock = clocks.DiscordClock()
    clock.observe(0, call_seconds=0)
    host.elapsed, host.error = 10, 0
    assert clock.now() == 10


def test_an_answer_that_was_long_on_its_way_does_not_set_the_clock_back(host):
    clock = clocks.DiscordClock()
    host.elapsed = 1000
    clock.observe(991, call_seconds=9.5)
    assert clock.now() == 1000


@pytest.mark.parametrize("drift", [-20, 20])
def test_a_clock_that_has_drifted_is_set_by_the_next_answer(host, drift):
    clock = clocks.DiscordClock()
    host.elapsed = 1000
    clock.observe(1000 + drift, call_seconds=0.2)
    assert clock.now() == pytest.approx(1000 + drift, abs=0.21)
