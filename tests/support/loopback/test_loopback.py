"""The loopback, checked against real discord.py."""

import asyncio
import gc
import io
import signal
from contextlib import contextmanager

import discord
import pytest
from discord import ui

from tests.support.loopback.counter_bot import CounterBot, counter
from tests.support.loopback.errors import Fault
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.waiting import until

COUNTER = "tests.support.loopback.counter_bot:main"


@pytest.fixture
async def server():
    async with Loopback(shard_count=2, keep=100) as server:
        yield server


@pytest.fixture
def alice(server):
    return server.add_user("Alice", manage_guild=True)


@pytest.fixture
def channel(server):
    return server.add_channel(server.add_guild(shard=1))


@pytest.fixture
async def bot(server, channel):
    async with CounterBot() as bot:
        running = asyncio.create_task(bot.start(server.token))
        await until(lambda: bot.is_ready() or running.done())
        yield bot
    await running


@pytest.fixture
def by_hand(server, bot, alice, channel):
    """Gives both ends of a new interaction: the test's and the bot's."""

    async def start(**options):
        return server.slash(alice, channel, "by hand", **options), await bot.by_hand.get()

    return start


@contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code


def layout(*items):
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    return view


async def test_a_command_posts_a_message_and_a_press_edits_it(server, bot, alice, channel):
    posted = await server.slash(alice, channel, "count", start=5)
    pressed = await server.press(alice, posted.message, "Add")
    assert (posted.callback, pressed.callback, pressed.ephemeral) == (4, 7, False)
    assert [(each.text, each.version) for each in channel.messages] == [("Count: 6", 106)]
    assert posted.reply.text == "Count: 5"
    assert {command["name"] for command in server.syncs[0]} == {"count", "by"}


async def test_threads_dms_and_suggestions_work(server, bot, alice, channel):
    for place in (server.add_channel(channel.guild, parent=channel), server.add_channel(None)):
        await server.slash(alice, place, "count")
        assert len(place.messages) == 1
    suggested = await server.autocomplete(alice, channel, "count", start="4")
    assert suggested.choices[0]["value"] == 40


async def test_users_reach_the_bot_with_their_permissions(server, bot, by_hand, channel):
    bob = server.add_user("Bob")
    _, received = await by_hand(friend=bob)
    assert received.permissions.manage_guild
    assert not received.namespace.friend.resolved_permissions.manage_guild
    assert (await bot.fetch_user(bob.id)).name == "Bob"
    assert (await received.guild.fetch_member(bob.id)).name == "Bob"


async def test_a_press_can_be_late_or_repeated_and_carries_the_servers_copy(
    server, bot, alice, channel
):
    message = (await server.slash(alice, channel, "count")).message
    stale = server.press(alice, message.copy(), "Add", deliver=False)
    for _ in range(3):
        late = await server.press(alice, message, "Add")
    received = asyncio.ensure_future(bot.wait_for("interaction"))
    stale.deliver()
    assert (await received).data["custom_id"] == "add:0"
    assert (await received).message.components[0].id == message.version == 103
    late.deliver()
    assert (await until(lambda: server.refusals))[0].code == 40060


async def test_the_first_follow_up_fills_a_public_placeholder(by_hand, channel):
    sent, received = await by_hand()
    await received.response.defer(thinking=True)
    await received.followup.send("First", ephemeral=True)
    await received.followup.send("Second", ephemeral=True)
    assert [each.ephemeral for each in sent.followups] == [False, True]
    assert (await sent.result()).text == (await received.original_response()).content == "First"
    await received.delete_original_response()
    assert channel.messages == []


async def test_expired_tokens_are_refused(server, by_hand):
    (_, answered), (_, unanswered) = await by_hand(), await by_hand()
    await answered.response.send_message("In time")
    server.expire_tokens()
    with refused(50027):
        await answered.edit_original_response(content="Too late")
    with refused(10062):
        await unanswered.response.defer()


async def test_files_last_until_an_edit_drops_them(by_hand):
    sent, received = await by_hand()
    gallery = layout(ui.MediaGallery(discord.MediaGalleryItem("attachment://a.png")))
    await received.response.send_message(
        view=gallery, file=discord.File(io.BytesIO(b"picture"), "a.png")
    )
    await received.edit_original_response(view=gallery)
    assert sent.message.files == {"a.png": b"picture"}
    with refused(50035):
        await received.edit_original_response(view=gallery, attachments=[])


@pytest.mark.parametrize(
    "body",
    [
        {"components": [{"type": 10, "content": "x"}] * 41},
        {"components": [{"type": 10, "content": "x" * 2001}] * 2},
        {"components": [{"type": 1, "components": [{"type": 2, "custom_id": "same"}] * 2}]},
        {"components": [{"type": 10, "content": "x", "id": 7}] * 2},
        {"components": [{"type": 10, "content": "x"}], "content": "x"},
    ],
)
async def test_components_v2_limits_are_enforced(bot, channel, body):
    route = discord.http.Route("POST", f"/channels/{channel.id}/messages")
    with refused(50035):
        await bot.http.request(route, json=body | {"flags": 1 << 15})


@pytest.mark.parametrize(
    ("mishap", "code"),
    [
        (lambda server, thread: thread.messages[0].delete(), 10008),
        (lambda server, thread: server.delete_channel(thread.parent), 10003),
        (lambda server, thread: server.deny(thread.parent, "view_channel"), 50001),
        (lambda server, thread: server.remove_bot(thread.guild), 50001),
        (lambda server, thread: server.archive(thread), 50083),
    ],
)
async def test_a_mishap_stops_channel_edits(server, bot, channel, mishap, code):
    thread = server.add_channel(channel.guild, parent=channel)
    message = await bot.get_partial_messageable(thread.id).send(view=counter(0))
    await message.edit(view=counter(1))
    mishap(server, thread)
    with refused(code):
        await message.edit(view=counter(2))
    assert bot.is_ready()


async def test_a_denied_permission_reaches_the_bot(server, bot, channel):
    seen = bot.get_channel(channel.id)
    assert seen.permissions_for(seen.guild.me).send_messages
    server.deny(channel, "send_messages")
    await until(lambda: not seen.permissions_for(seen.guild.me).send_messages)
    with refused(50013):
        await seen.send("Hello")


async def test_a_fault_strikes_before_or_after_the_effect(server, bot, channel):
    faults = iter([Fault(status=429), Fault(status=503, after=True, delay=0.001)])
    server.fault = lambda method, path: next(faults)
    with pytest.raises(discord.DiscordServerError):
        await bot.get_channel(channel.id).send("Once")
    assert [each.text for each in channel.messages] == ["Once"]


async def test_emojis_are_kept(bot):
    made = await bot.create_application_emoji(name="ace", image=b"\x89PNG\r\n\x1a\n")
    assert await bot.fetch_application_emojis() == [made]


async def test_a_resume_replays_what_was_missed(server, bot, alice, channel):
    server.gateway.reconnect()
    await server.slash(alice, channel, "count")
    assert 1 in server.gateway.resumes
    assert server.gateway.identifies == [0, 1]


async def test_an_invalid_session_identifies_again(server, bot, alice, channel):
    server.gateway.reconnect(resumable=False)
    await until(lambda: server.gateway.shards == {0, 1})
    await server.slash(alice, channel, "count")
    assert sorted(server.gateway.identifies) == [0, 0, 1, 1]


async def test_only_the_newest_and_the_held_are_kept(server, bot, alice, channel):
    held = (await server.slash(alice, channel, "count")).message
    await asyncio.gather(*(server.slash(alice, channel, "count") for _ in range(150)))
    await server.press(alice, held, "Add")
    gc.collect()
    assert held in channel.messages
    assert len(channel.messages) < 150


async def test_two_processes_share_the_shards_and_one_is_killed(server, alice, channel, tmp_path):
    async with (
        BotProcess(server, tmp_path, entry=COUNTER, SHARD_COUNT=2, SHARD_IDS="0") as other,
        BotProcess(server, tmp_path, entry=COUNTER, SHARD_COUNT=2, SHARD_IDS="1") as bot,
    ):
        await asyncio.gather(other.start(), bot.start())
        message = (await server.slash(alice, channel, "count")).message
        assert await bot.kill() == -signal.SIGKILL
        lost = server.press(alice, message, "Add")
        await bot.start()
        await server.press(alice, message, "Add")
        assert (lost.callback, message.text) == (None, "Count: 1")
        assert await bot.terminate(signal.SIGINT) == 0


async def test_a_wrong_token_is_refused(server, tmp_path):
    async with BotProcess(server, tmp_path, entry=COUNTER, DISCORD_TOKEN="wrong") as bot:
        assert await bot.spawn().wait() == 1
        assert "Improper token" in bot.output
