"""Rate limits, uploads, missing access and refused forms."""

import asyncio
import re

import pytest

from bot.core.caller import Person
from bot.discord_ui import pacing
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.service.tables import Tables
from tests.support.loopback.errors import Fault
from tests.support.loopback.in_process import running
from tests.support.loopback.interactions import DEFERRED_UPDATE, THINKING
from tests.support.loopback.limits import RateLimits
from tests.support.loopback.tables import cards_of, deal, nets_of, stack
from tests.support.loopback.waiting import until
from tests.support.players import by


@pytest.fixture
def calls(discord):
    made = []
    discord.on_call = lambda method, path, body: made.append((method, path.split("/")[1], body))
    return made


@pytest.mark.usefixtures("no_defer")
async def test_a_restart_with_many_live_hands_stays_under_the_limit_and_spreads_their_clocks(
    discord, casino, clock, alice, channel
):
    channels = [discord.add_channel(channel.guild) for _ in range(80)]
    async with running(discord, casino) as bot:
        await asyncio.gather(*(stack(casino, each, "10 10 10 9") for each in channels))
        players = [discord.add_user(f"P{number}") for number in range(len(channels))]
        tables = await asyncio.gather(*map(deal, [discord] * len(channels), players, channels))
        await bot.quiet()
    clock.time += 600
    discord.limits = RateLimits()
    async with running(discord, casino) as bot:
        await bot.pass_time(1)
    deadlines = {int(re.search(r"<t:(\d+)", table.text)[1]) - clock.time for table in tables}
    assert deadlines == {45, 46, 47, 48}
    assert not discord.limits.refused


async def test_a_press_is_answered_while_a_channel_edit_sleeps_on_a_spent_bucket(
    discord, casino, alice, channel, calls
):
    await stack(casino, channel, "2 10 3 9 4")
    async with running(discord, casino) as bot:
        table = await deal(discord, alice, channel)
        await bot.quiet()
    discord.limits = RateLimits(latency=(0, 0), speed=0.01)  # A spent bucket stays so for minutes.
    async with running(discord, casino) as bot:
        for _ in range(4):
            discord.limits.admit("PATCH", f"/channels/{channel.id}/messages/{table.id}")
        bob = by(Person(discord.add_user("Bob").id, "Bob"), channel.id, channel.guild_id)
        bot.app[TableMessages].show([(await casino[Tables].bet(bob)).round])
        await until(lambda: "Bob" in table.text)
        await discord.press(alice, table, "Hit").result()
        assert len(cards_of(table)["Alice"]) == 3
        assert bot.app.work, "the edit should still be asleep"
        await bot.app.work.finish(0)
    (edit,) = [body for method, kind, body in calls if (method, kind) == ("PATCH", "channels")]
    assert edit["allowed_mentions"] == {"parse": []}


async def test_urgent_calls_go_first():
    async def call(name, is_urgent):
        await limiter.wait(is_urgent=is_urgent)
        order.append(name)

    limiter, order = pacing.GlobalRateLimiter(), []
    await asyncio.gather(call("first", False), call("log", False), call("table", True))
    assert order == ["first", "table", "log"]


async def test_a_download_is_deferred_before_it_is_uploaded(discord, bot, alice, channel):
    privacy = (await discord.slash(alice, channel, "privacy").result()).live
    press = discord.press(alice, privacy, "Get my data")
    assert (await press.result()).files
    assert press.callback == DEFERRED_UPDATE
    manager = discord.add_user("Manager", manage_guild=True)
    export = discord.slash(manager, channel, "casino export")
    assert (await export.result()).files
    assert export.callback == THINKING


@pytest.mark.parametrize("is_deferred", [False, True])
async def test_a_timeout_shows_where_the_bot_can_view_a_channel_but_has_no_access(
    discord, bot, casino, alice, channel, monkeypatch, is_deferred
):
    channel.is_out_of_reach = True
    await stack(casino, channel, "10 10 10 9")
    command = discord.slash(alice, channel, "blackjack", bet="100", deliver=False)
    if is_deferred:  # Then the table is a follow-up, not the interaction's own message.
        bet = casino[Tables].bet

        async def slow_bet(*args, **options):
            await command
            return await bet(*args, **options)

        monkeypatch.setattr(casino[Tables], "bet", slow_bet)
    await command.deliver()
    await bot.quiet()
    await bot.pass_time(45)
    assert nets_of(*channel.messages) == {"Alice": "+100"}


async def test_a_table_whose_token_has_died_is_edited_through_its_channel(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "10 10 10 9")
    table = await deal(discord, alice, channel)
    discord.expire_tokens()
    await bot.pass_time(45)
    assert nets_of(table) == {"Alice": "+100"}


async def assert_hit_is_ignored(discord, player, table):
    second = await discord.press(player, table, "Hit")
    assert (second.callback, second.reply) == (DEFERRED_UPDATE, None)
    assert len(cards_of(table)[player.name]) == 3


@pytest.mark.usefixtures("no_defer")
async def test_a_second_hit_is_a_double_click_until_300_ms_after_the_first_one_shows(
    discord, bot, casino, clock, alice, channel
):
    def slow_edit(method, path, body):
        discord.on_call = lambda *_: None
        clock.time += 0.3

    await stack(casino, channel, "2 10 3 9 4 2")
    table = await deal(discord, alice, channel)
    await bot.quiet()
    discord.on_call = slow_edit
    await discord.press(alice, table, "Hit").result()
    await bot.quiet()
    clock.time += 0.05
    await assert_hit_is_ignored(discord, alice, table)
    await bot.quiet()
    clock.time += 0.3
    await discord.press(alice, table, "Hit").result()
    assert len(cards_of(table)["Alice"]) == 4


@pytest.mark.usefixtures("no_defer")
async def test_a_second_hit_is_a_double_click_while_the_first_ones_edit_is_unanswered(
    discord, bot, casino, clock, alice, channel
):
    await stack(casino, channel, "2 10 3 9 4 2")
    table = await deal(discord, alice, channel)
    first = discord.press(alice, table, "Hit", deliver=False)
    discord.fault = lambda _, path: Fault(delay=3600, after=True) if first.token in path else None
    await first.deliver().result()
    clock.time += 1
    await assert_hit_is_ignored(discord, alice, table)
    await bot.app.requests.finish(0)
