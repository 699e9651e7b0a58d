"""Steps that the tests of the economy share."""

import re

import discord
from simcord.backend.serializers import guild_create_payload

from tests.support.room import Player, Shown

# As typed, and as Discord must be sent them for that to show.
AWKWARD_NAMES = {
    "@everyone": r"\@everyone",
    "**x**": r"\*\*x\*\*",
    "**a_b": r"\*\*a\_b",
    "[a](b)": r"\[a\](b)",
    "<@123>": r"\<\@123\>",
    "=1+1": "=1+1",
    "`": r"\`",
    "end\\": r"end\\",
    "Ｗ" * 32: "Ｗ" * 32,
}


def due(message):
    """The time that a message counts down to."""
    return int(re.search(r"<t:(\d+):R>", message.text)[1])


def lines(message):
    return re.sub("[\u00a0\u200b\u2003]", "", message.text).splitlines()


def another_server(room, player):
    """A channel of a second server, and the same person there."""
    guild = room.env.create_guild("Elsewhere")
    return guild.create_text_channel("cards"), Player(room, guild.add_member(player.actor.user))


async def in_private(player, command, /, **options):
    return Shown((await player.actor.user.slash(command, **options)).response)


async def play(room, cards, bet="100", player=None, where=None):
    """One round in which the player stands, at a table of their own."""
    player = player or room.alice
    await room.stack(cards, owner=player, channel=where)
    table = await player.slash("blackjack", where, bet=bet, solo=True)
    return await player.press(table, "Stand") if "Stand" in table.enabled else table


async def grant(room, player, amount):
    return await room.manager.slash("casino grant", player=player, amount=amount, reason="Prize")


async def new_season(room):
    return await room.manager.press(await room.manager.slash("casino season"), "Start a new season")


async def open_log(room):
    """Gives a function that reads the log channel."""

    async def read():
        await room.wait(10)
        return "\n".join(post.text for post in room.posts(channel)).splitlines()

    channel = room.guild.create_text_channel("log")
    await room.manager.slash("casino log", channel=channel)
    return read


def without_files(room):
    """A channel in which the bot may not attach files."""
    overwrites = {room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    return room.guild.create_text_channel("plain", overwrites=overwrites)


async def move_in(room, text):
    preview = await room.manager.slash("casino import", file=("balances.csv", text.encode()))
    return await room.manager.press(preview, "Import")


async def join(env, guild, channel):
    """Discord announces the server as one that has just added the bot, with a system channel."""
    stored = env.backend.get_guild(guild.id)
    stored.system_channel_id = channel.id
    payload = guild_create_payload(env.backend, stored)
    env.backend.emit(
        "GUILD_CREATE", {key: payload[key] for key in payload.keys() - {"unavailable"}}
    )
    await env.settle()
