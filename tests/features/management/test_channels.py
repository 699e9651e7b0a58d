import json

import discord
import pytest

from domain.economy.server_settings import ServerSettings
from storage.server_settings import dump_settings, load_settings
from tests.support.steps import open_log


def test_settings_of_format_1_load_with_both_switches_off():
    stored = json.loads(dump_settings(ServerSettings(channels=(7,)))) | {"format": 1}
    del stored["private_by_default"], stored["quiet_elsewhere"]
    assert load_settings(json.dumps(stored)) == ServerSettings(channels=(7,))


async def test_the_switches_are_shown_and_logged_and_stay_until_changed(room):
    read_log = await open_log(room)
    await room.manager.slash("casino channels", private_by_default=True, quiet_elsewhere=True)
    assert "by default: **on** · Private replies elsewhere: **on**" in (await read_log())[-1]
    shown = (await room.manager.slash("casino channels", add=room.channel)).text
    assert "by default: **on**" in shown and "elsewhere: **on**" in shown
    shown = (await room.manager.slash("casino channels", private_by_default=False)).text
    assert "by default: **off**" in shown and "elsewhere: **on**" in shown


@pytest.mark.parametrize("command", ["leaderboard", "stats", "give"])
async def test_public_replies_can_be_kept_to_the_allowed_channels(room, command):
    async def is_private(where):
        options = {"player": room.bob, "amount": "1"} if command == "give" else {}
        return (await room.alice.slash(command, where, **options)).is_private

    lounge = room.guild.create_text_channel("lounge")
    await room.alice.slash("daily")
    await room.manager.slash("casino channels", add=room.channel)
    assert not await is_private(lounge)
    await room.manager.slash("casino channels", quiet_elsewhere=True)
    assert await is_private(lounge)
    assert not await is_private(room.channel)


async def delete(room, channel):
    await room.bot.get_channel(channel.id).delete()
    await room.env.settle()


async def test_a_deleted_channel_leaves_the_list_and_the_last_one_closes_the_casino(room):
    read_log = await open_log(room)
    first, second = map(room.guild.create_text_channel, ("first", "second"))
    await room.manager.slash("casino channels", add=first)
    await room.manager.slash("casino channels", add=second)
    await delete(room, first)
    assert f"is played in <#{second.id}>." in (await room.alice.slash("blackjack")).text
    await delete(room, second)
    assert "was deleted. Ask a manager" in (await room.alice.slash("blackjack")).text
    assert "Nobody can play" in (await read_log())[-1]
    assert "Nobody can play" in (await room.manager.slash("casino channels")).text
    reopened = await room.manager.slash("casino channels", add=room.channel)
    assert f"Where to play: **<#{room.channel.id}>**" in reopened.text


async def test_an_unavailable_server_keeps_its_list(room):
    await room.manager.slash("casino channels", add=room.channel)
    outage = {"id": room.guild.id, "unavailable": True}
    await room.bot.on_guild_available(discord.Guild(data=outage, state=room.bot._connection))
    assert (await room.casino.settings(room.guild.id)).channels == (room.channel.id,)
