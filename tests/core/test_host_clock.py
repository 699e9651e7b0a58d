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
def test_the_first_interaction_sets_the_clock_and_mending_the_host_does_not_move_it(host, error):
    host.error = error
    clock = clocks.DiscordClock()
    clock.observe(0)
    host.elapsed, host.error = 10, 0
    assert clock.now() == 10


def test_a_backlog_of_old_interactions_does_not_set_the_clock_back(host):
    clock = clocks.DiscordClock()
    clock.observe(0)
    host.elapsed = 1000
    for sent_at in range(900, 990):
        clock.observe(sent_at)
    assert clock.now() == 1000


def test_a_clock_that_has_gained_is_set_back_once_that_is_certain(host):
    clock = clocks.DiscordClock()
    clock.observe(0)
    for host.elapsed in range(1000, 1400, 50):
        clock.observe(host.elapsed - 20)
    assert clock.now() == host.elapsed - 20
