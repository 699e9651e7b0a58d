"""Messages that answer no interaction, and so need the bot's own access to their channel."""

from functools import partial

import discord

from bot.discord_ui.app import AppClient
from bot.discord_ui.layout import to_edit, to_send
from bot.ui.screen import Screen


async def send(
    client: AppClient, channel_id: int, screen: Screen, *, nonce: int | str | None = None
) -> int:
    """Return the id of the new message. For a few minutes, Discord posts each `nonce` only once."""
    channel = client.get_partial_messageable(channel_id)
    send = partial(channel.send, nonce=nonce)
    return (await send(**to_send(screen, client.app.links))).id


async def edit(client: AppClient, channel_id: int, message_id: int, screen: Screen) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await message.edit(**to_edit(screen, client.app.links))


def may_post(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel(channel_id)
    return bool(channel and channel.permissions_for(guild.me).send_messages)
