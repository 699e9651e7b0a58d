"""What a channel sees of a tournament and of a duel."""

import re

import pytest

from bot.core.casino import Casino
from bot.features.economy.service.economy import Economy
from domain.tournament import DUEL_SECONDS
from storage.tables import TOURNAMENT, TableId
from tests.support.loopback.errors import Fault
from tests.support.loopback.in_process import running
from tests.support.loopback.tables import worth
from tests.support.stacking import stack_table

WIN, LOSE = "10 10 10 9", "10 10 8 9"


@pytest.fixture
def bob(discord):
    return discord.add_user("Bob")


@pytest.fixture
def manage(discord, channel, bot):
    async def manage(command, **options):
        request = discord.slash(manager, channel, f"casino tournament {command}", **options)
        await request.result()
        await bot.quiet()
        return request.message

    manager = discord.add_user("Manager", manage_guild=True)
    return manage


@pytest.fixture
def press(discord, bot):
    async def press(player, message, label):
        await bot.pass_time(1)
        answer = await discord.press(player, message, label)
        await bot.quiet()
        assert not answer.followups
        return answer.message

    return press


@pytest.fixture
def play(casino, press):
    async def play(player, message, *hands, label="Enter"):
        game_id = int(message.buttons[label].split(":")[-1])
        table_id = TableId(message.channel.guild_id, game_id, player.id, TOURNAMENT)
        table = await press(player, message, label)
        await stack_table(casino, table_id, " ".join(hands))
        for _ in hands:
            await press(player, table, "Deal" if "Deal" in table.buttons else "Play again")
            await press(player, table, "Stand")
        return table

    return play


def public(channel):
    return [each for each in channel.messages if not each.ephemeral]


async def test_a_tournament_from_its_invitation_to_its_podium(
    discord, bot, channel, alice, bob, manage, press, play
):
    message = await manage("start", name="Friday *Night*", starts_in=1, hands=4, fee="100")
    assert r"Friday \*Night\*" in message.text
    assert "It costs 100 chips from your wallet to enter." in message.text
    assert "You are in!" in (await press(alice, message, "Enter")).text
    await bot.pass_time(60)
    assert "Prize pool: **100 chips**" in message.text

    table = await play(alice, message, WIN, WIN, WIN, WIN)
    assert table.ephemeral
    assert "That was your last hand" in table.text
    assert not table.buttons
    table = await play(bob, message, LOSE)
    assert "**Rank 2 of 2** · 100 off the lead\nStack **950** · 3 hands left" in table.text
    await bot.pass_time(5)
    assert re.search(r"🥇 Alice · \*\*1,050\*\*\n.*4 of 4 hands", message.text)

    calls = []
    discord.on_call = lambda method, path, body: calls.append(body)
    await manage("end")
    await bot.pass_time(20)
    assert "🥇 Alice · **1,200**" in message.text and "wins 200" in message.text
    assert "Best-played game: **Alice**" in message.text
    assert (list(message.files), message.buttons) == (["podium.png"], {})
    *_, announcement = public(channel)
    assert f"<@{alice.id}> wins 200 chips." in announcement.text
    (sent,) = [body for body in calls if body and "nonce" in body]
    assert sent["allowed_mentions"] == {"users": [alice.id], "parse": []}


async def test_a_result_shows_the_stack_once_and_offers_no_bet_above_it(
    casino, channel, alice, manage, press, play
):
    message = await manage("start", starts_in=0)
    table = await play(alice, message)
    table_id = TableId(channel.guild_id, int(message.buttons["Enter"][10:]), alice.id, TOURNAMENT)
    await stack_table(casino, table_id, " ".join([LOSE] * 6))
    for label in ("×2", "×2", *["Play again"] * 3):  # These lose 100, and then 200 each.
        await press(alice, table, label)
        await press(alice, table, "Stand")
    assert "Stack **100**" in table.text
    assert "Your stack" not in table.text
    assert "×2" not in table.buttons
    await press(alice, table, "Play again")
    assert "You lose 100" in (await press(alice, table, "Stand")).text


async def test_the_command_takes_no_fee_unseen_and_reopens_a_hand(
    discord, casino, channel, alice, manage, press, play
):
    await manage("start", starts_in=0, fee="100")
    offer = (await discord.slash(alice, channel, "tournament")).message
    assert offer.ephemeral
    assert (await casino[Economy].balance(channel.guild_id, alice.id)).account is None
    table = await play(alice, offer)
    table_id = TableId(channel.guild_id, int(offer.buttons["Enter"][10:]), alice.id, TOURNAMENT)
    await stack_table(casino, table_id, WIN)
    await press(alice, table, "Deal")
    again = (await discord.slash(alice, channel, "tournament")).message
    assert again.ephemeral
    assert "You win 50" in (await press(alice, again, "Stand")).text


async def test_a_deleted_message_is_posted_again_and_an_outage_only_delays_the_bell(
    discord, bot, channel, alice, bob, manage, play
):
    message = await manage("start", starts_in=0, minutes=1)
    await play(alice, message, WIN)
    await play(bob, message, LOSE)
    message.delete()
    discord.fault = lambda method, path: Fault(status=503) if "/channels/" in path else None
    await bot.pass_time(70)
    discord.fault = lambda method, path: None
    await bot.pass_time(70)
    podium, announcement = public(channel)
    assert "**Alice** wins!" in podium.text
    assert "Well played" in announcement.text
    link = f"https://discord.com/channels/{channel.guild_id}/{channel.id}/{podium.id}"
    assert f"[See the podium]({link})" in announcement.text


async def test_a_tournament_needs_a_channel_in_which_the_bot_may_post(discord, channel, manage):
    discord.deny(channel, "send_messages")
    assert "I may not post there" in (await manage("start")).text


async def test_a_duel_is_offered_accepted_and_paid_as_soon_as_both_are_done(
    discord, casino, bot, channel, alice, bob, press, play
):
    declined = (await discord.slash(alice, channel, "duel", player=bob, stake="100")).message
    assert "declined" in (await press(bob, declined, "Decline")).text
    message = (await discord.slash(alice, channel, "duel", player=bob, stake="100")).message
    assert f"**Alice** challenges <@{bob.id}>" in message.text
    await play(bob, message, *[WIN] * 5, label="Accept")
    assert "1,100" not in message.text
    await play(alice, message, *[LOSE] * 5)
    await bot.pass_time(1)
    assert "**Bob** wins!" in message.text
    assert [await worth(casino, channel, each) for each in (alice, bob)] == [900, 1100]
    assert "Duel\nWell played!" in public(channel)[-1].text


async def test_a_tied_duel_says_that_the_stakes_went_back(discord, bot, channel, alice, bob, play):
    message = (await discord.slash(alice, channel, "duel", player=bob, stake="100")).message
    await play(bob, message, *[WIN] * 5, label="Accept")
    assert "The duel is on! Press Enter" in message.text
    table = await play(alice, message, *[WIN] * 5)
    assert "Your stack is **1,250**." in table.text
    assert "ahead" not in table.text
    await bot.pass_time(1)
    for each in (message, public(channel)[-1]):
        assert "It is a tie between" in each.text
        assert "Everyone has their chips back." in each.text
        assert "wins" not in each.text


async def test_a_podium_that_discord_rations_is_drawn_later(discord, bot, alice, bob, manage, play):
    message = await manage("start", starts_in=0, minutes=1)
    await play(alice, message, WIN)
    await play(bob, message, LOSE)
    discord.fault = lambda method, path: Fault(code=30046) if method == "PATCH" else None
    await bot.pass_time(90)
    discord.fault = lambda method, path: None
    await bot.pass_time(10)
    assert "**Alice** wins!" in message.text


def countdown(message):
    return int(re.search(r"<t:(\d+):R>", message.text)[1])


async def test_an_outage_of_the_api_moves_the_bell_and_its_countdown(
    discord, bot, alice, bob, manage, play
):
    message = await manage("start", starts_in=0, minutes=1, hands=2)
    for player in (alice, bob):
        await play(player, message, WIN)
    await bot.pass_time(10)
    bell = countdown(message)
    discord.fault = lambda *_: Fault(status=503)
    await bot.pass_time(100)
    discord.fault = lambda *_: None
    await bot.pass_time(10)
    assert "Enter" in message.buttons
    assert 100 <= countdown(message) - bell <= 120


async def test_a_duels_clock_waits_for_an_edit_that_gets_no_body(
    discord, bot, channel, alice, bob, press, monkeypatch
):
    monkeypatch.setattr("bot.discord_ui.pacing._HUNG_SECONDS", 0.2)
    offer = (await discord.slash(alice, channel, "duel", player=bob, stake="10").result()).live
    await bot.quiet()
    discord.fault = lambda method, _: Fault(stalls=True) if method == "PATCH" else None
    await press(bob, offer, "Accept")
    accepted_at = bot.casino.clock.now()
    await bot.pass_time(30)
    assert "Accept" in offer.buttons
    discord.fault = lambda *_: None
    await bot.pass_time(20)
    assert "Enter" in offer.buttons
    assert countdown(offer) > accepted_at + DUEL_SECONDS + 20


@pytest.mark.parametrize("is_pressed", [False, True])
async def test_a_podium_whose_edit_was_refused_is_drawn_later_or_at_a_press(
    discord, bot, alice, bob, manage, play, is_pressed
):
    message = await manage("start", starts_in=0, minutes=1, hands=1)
    for player in (alice, bob):
        await play(player, message, WIN)
    discord.fault = lambda _, path: Fault(code=50013) if path.startswith("/channels") else None
    await bot.pass_time(600)
    assert "Enter" in message.buttons
    assert len(discord.refusals) < 50
    if is_pressed:
        await discord.press(alice, message, "Enter").result()
    else:
        discord.fault = lambda *_: None
        await bot.pass_time(200)
    assert "share the win" in message.text
    assert not message.buttons


@pytest.mark.parametrize("starts_in", [0, 20])
async def test_a_message_that_is_ahead_of_a_restored_database_is_redrawn(
    discord, casino, channel, starts_in
):
    manager = discord.add_user("Manager", manage_guild=True)
    async with running(discord, casino) as bot:
        command = discord.slash(manager, channel, "casino tournament start", starts_in=starts_in)
        message = (await command.result()).live
        await bot.pass_time(30)
    message.write({"components": [{"type": 10, "content": "Alice wins!"}]}, {})
    casino.clock.time += 60
    async with running(discord, Casino(casino.database, casino.clock)) as bot:
        await bot.pass_time(10)
    assert "Enter" in message.buttons
