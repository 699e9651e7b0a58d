"""Slow work, and calls to Discord that fail."""

import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest

from bot.core.caller import Person
from bot.discord_ui.reply import DEFER_AFTER_SECONDS
from bot.features.economy.service.economy import Economy
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.service.tables import Tables
from domain import Move, Stock
from tests.support.cards import cards
from tests.support.loopback.errors import Fault
from tests.support.loopback.interactions import DEFERRED_UPDATE, THINKING
from tests.support.loopback.tables import cards_of, deal, key_of, nets_of, round_of, stack, worth
from tests.support.loopback.waiting import until
from tests.support.players import by

REFUSED = Fault(status=400)
DOWN = Fault(status=503)
UNHEARD = Fault(status=400, after=True)  # it works, but the bot is told that it failed


@pytest.fixture
def database_url(migrated_file, tmp_path):
    file = tmp_path / "casino.db"
    file.write_bytes(migrated_file.read_bytes())
    return f"sqlite:///{file}"


@pytest.fixture
def early_defer(monkeypatch):
    monkeypatch.setattr("bot.discord_ui.reply.DEFER_AFTER_SECONDS", 0.2)


@contextmanager
def locked(casino):
    with closing(sqlite3.connect(casino.database.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def fail_next(discord, *faults):
    waiting = iter(faults)
    discord.fault = lambda *_: next(waiting, None)


def fail_the_answer_and_the_edit(discord, edit_fault):
    faults = {"interactions": REFUSED, "webhooks": REFUSED, "channels": edit_fault}
    discord.fault = lambda _, path: faults.pop(path.split("/")[1], None)


async def test_slow_work_defers_and_its_table_is_still_public(discord, bot, casino, alice, channel):
    await stack(casino, channel, "10 10 10 9")
    with locked(casino):
        command = await discord.slash(alice, channel, "blackjack", bet="100")
    await bot.quiet()
    (table,) = channel.by_id.values()
    with locked(casino):
        press = await discord.press(alice, table, "Stand")
    await bot.quiet()
    assert DEFER_AFTER_SECONDS < 3
    assert (command.callback, press.callback) == (THINKING, DEFERRED_UPDATE)
    assert not table.ephemeral
    assert nets_of(table) == {"Alice": "+100"}


@pytest.mark.usefixtures("early_defer")
@pytest.mark.parametrize(("bet", "is_private"), [("100", False), ("nan", True)])
async def test_an_answer_follows_a_defer_that_only_seemed_to_fail(
    discord, bot, casino, alice, channel, bet, is_private
):
    fail_next(discord, UNHEARD)
    with locked(casino):
        await discord.slash(alice, channel, "blackjack", bet=bet)
    await bot.quiet()
    (answer,) = channel.by_id.values()
    assert (answer.loading, answer.ephemeral) == (False, is_private)


async def test_a_stake_whose_reply_failed_is_not_taken_again(discord, bot, casino, alice, channel):
    await stack(casino, channel, "10♠ 9♥ 8♦ 7♣")
    discord.fault = lambda *_: REFUSED
    discord.slash(alice, channel, "blackjack", bet="100")
    await until(lambda: discord.refusals)
    await bot.quiet()
    assert not channel.messages
    fail_next(discord)
    table = await deal(discord, alice, channel, "500")
    assert cards_of(table) == {"Dealer": ["9♥", "??"], "Alice": ["10♠", "8♦"]}
    assert (await casino[Economy].balance(channel.guild_id, alice.id)).wallet == 9000


@pytest.mark.usefixtures("no_defer")
async def test_a_card_whose_edit_failed_shows_before_the_seat_times_out(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "2 10 3 9 4")
    table = await deal(discord, alice, channel)
    await bot.quiet()
    fail_the_answer_and_the_edit(discord, DOWN)
    await discord.press(alice, table, "Hit")
    await bot.quiet()
    assert len(cards_of(table)["Alice"]) == 2
    await bot.pass_time(5)
    assert len(cards_of(table)["Alice"]) == 3


@pytest.mark.usefixtures("no_defer")
async def test_an_old_table_says_that_it_has_moved_once_discord_is_back(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "10 10 10 9")
    old = await deal(discord, alice, channel)
    await bot.quiet()
    fail_next(discord, None, DOWN)
    await deal(discord, alice, channel)
    await bot.quiet()
    await bot.pass_time(5)
    assert "moved" in old.text


@pytest.mark.usefixtures("no_defer")
async def test_a_table_that_a_crash_left_unnoted_catches_up_while_the_old_one_is_edited(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "2 10 3 9 4")
    old = await deal(discord, alice, channel)
    await bot.quiet()
    with patch.object(casino[Tables], "posted", return_value=[]):
        table = await deal(discord, alice, channel)
        await bot.quiet()
    caller = by(Person(alice.id, "Alice"), channel.id, channel.guild_id)
    fail_next(discord, Fault(delay=0.5))
    bot.app[TableMessages].show(
        await casino[Tables].play(caller, key_of(channel), round_of(table), Move.HIT)
    )
    await discord.press(alice, table, "Stand")
    await bot.quiet()
    assert "moved" in old.text
    assert len(cards_of(table)["Alice"]) == 3


@pytest.mark.usefixtures("no_defer")
async def test_a_refused_press_redraws_a_table_that_fell_behind(
    discord, bot, casino, alice, channel
):
    bob = discord.add_user("Bob")
    await stack(casino, channel, "10 10 10 9  10 10 A 9 9 7")
    await discord.press(alice, await deal(discord, alice, channel), "Stand")
    table = await deal(discord, bob, channel)
    for label in ("Join", "No insurance"):
        await bot.pass_time(1)
        await discord.press(alice, table, label)
    await bot.pass_time(1)
    fail_the_answer_and_the_edit(discord, REFUSED)
    await discord.press(bob, table, "No insurance")
    await bot.quiet()
    assert "Stand" not in table.buttons
    await discord.press(alice, table, "No insurance")
    assert "Stand" in table.buttons


@pytest.mark.usefixtures("no_defer")
async def test_a_call_that_hangs_holds_up_no_other_channel(discord, bot, casino, alice, channel):
    other = discord.add_channel(channel.guild)
    for each in (channel, other):
        await stack(casino, each, "10 10 10 9")
    hung = discord.slash(alice, channel, "blackjack", deliver=False)
    discord.fault = lambda _, path: Fault(delay=3600) if hung.token in path else None
    hung.deliver()
    await discord.press(alice, await deal(discord, alice, other), "Stand")
    assert not hung.callback
    assert await worth(casino, channel, alice) == 1100
    await bot.app.requests.finish(0)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("bot.discord_ui.pacing._HUNG_SECONDS", 0.5)


@pytest.mark.usefixtures("no_defer", "impatient")
async def test_an_answer_that_hangs_is_given_up_and_the_cards_still_show(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "2 10 3 9 4")
    table = await deal(discord, alice, channel)
    await bot.quiet()
    fail_next(discord, Fault(delay=3600))
    discord.press(alice, table, "Hit")
    await until(lambda: len(cards_of(table)["Alice"]) == 3)


@pytest.mark.usefixtures("no_defer", "impatient")
async def test_a_background_edit_that_hangs_does_not_keep_a_press_from_its_table(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "2 10 3 9 4")
    table = await deal(discord, alice, channel)
    await bot.quiet()
    caller = by(Person(alice.id, "Alice"), channel.id, channel.guild_id)
    faults = [Fault(delay=3600, after=True)]
    discord.fault = lambda *_: faults.pop() if faults else None
    bot.app[TableMessages].show(
        await casino[Tables].play(caller, key_of(channel), round_of(table), Move.HIT)
    )
    await until(lambda: len(cards_of(table)["Alice"]) == 3)
    await discord.press(alice, table, "Stand")
    assert "Play again" in table.buttons


@pytest.mark.usefixtures("early_defer")
async def test_a_form_that_is_too_late_to_open_says_to_press_again(
    discord, bot, casino, alice, channel
):
    async def slow_means(*arguments):
        await press
        return await means(*arguments)

    await stack(casino, channel, "A 9 K 7")
    table, means = await deal(discord, alice, channel), casino[Tables].means
    with patch.object(casino[Tables], "means", slow_means):
        press = discord.press(alice, table, "Bet…")
        answer = await press.result()
    assert answer.ephemeral and "Press the button again" in answer.text


@pytest.mark.usefixtures("early_defer", "impatient")
async def test_a_placeholder_that_is_slow_to_go_does_not_post_the_table_twice(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "10 10 10 9")
    discord.fault = lambda method, _: Fault(delay=1) if method == "DELETE" else None
    with locked(casino):
        await discord.slash(alice, channel, "blackjack", bet="100")
    await bot.quiet()
    await until(lambda: len(channel.by_id) == 1)  # The bot gives up before the deletion arrives.
    (table,) = channel.messages
    assert "Stand" in table.buttons


@pytest.mark.usefixtures("no_defer")
@pytest.mark.parametrize("seconds", [1, 30], ids=["at once", "much later"])
async def test_a_private_deal_whose_answer_was_lost_shows_at_the_next_press(
    discord, bot, casino, alice, channel, seconds
):
    table_id = by(Person(alice.id, "Alice"), channel.id, channel.guild_id).private_table
    await casino[Tables].stack(table_id, Stock(cards("10 10 10 9  10♠ 9♥ 8♦ 7♣"), decks=6))
    command = discord.slash(alice, channel, "blackjack", bet="100", private=True)
    table = (await command.result()).live
    await discord.press(alice, table, "Stand")
    await bot.pass_time(1)
    discord.fault = lambda *_: REFUSED
    discord.press(alice, table, "Play again")
    await until(lambda: discord.refusals)
    await bot.quiet()
    fail_next(discord)
    await bot.pass_time(seconds)
    await discord.press(alice, table, "Play again")
    await bot.quiet()
    assert cards_of(table) == {"Dealer": ["9♥", "??"], "Alice": ["10♠", "8♦"]}
    assert list(channel.by_id.values()) == [table]
    assert (await casino[Economy].balance(channel.guild_id, alice.id)).wallet == 10000
