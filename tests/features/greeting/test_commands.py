import discord

from tests.support.steps import join


async def test_a_new_server_is_greeted_once_and_can_play_from_the_greeting(room):
    await join(room.env, room.guild, room.channel)
    await room.restart()
    await join(room.env, room.guild, room.channel)
    (greeting,) = room.posts()
    assert greeting.enabled == ["Deal", "Set up"]
    assert "needs the Manage Server" in (await room.alice.press(greeting, "Set up")).text
    assert (await room.manager.press(greeting, "Set up")).is_private
    await room.stack("10 10 10 9")
    table = await room.alice.press(greeting, "Deal")
    assert "You win 10." in (await room.alice.press(table, "Stand")).text
    assert "The blackjack table is open" in greeting.text


async def test_a_server_that_has_played_is_not_greeted(room):
    await room.alice.slash("daily")
    await join(room.env, room.guild, room.channel)
    assert room.posts() == []


async def test_no_call_is_made_where_the_bot_may_not_post(room, caplog):
    closed = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = room.guild.create_text_channel("welcome", overwrites=closed)
    await join(room.env, room.guild, channel)
    assert room.posts(channel) == []
    assert "Could not greet" not in caplog.text
