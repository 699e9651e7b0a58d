"""Messages that answer no interaction, and so need the bot's own access to their channel."""

from functools import partial

import discord

from bot.discord_ui.messages.layout import edit_with_fallback, send_with_fallback
from bot.render.screen import Screen


async def send(
    client: discord.Client, channel_id: int, screen: Screen, *, nonce: int | str | None = None
) -> int:
    """Return the id of the new message. For a few minutes, Discord posts each `nonce` only once."""
    post = partial(client.get_partial_messageable(channel_id).send, nonce=nonce)
    return (await send_with_fallback(post, screen)).id


async def edit(client: discord.Client, channel_id: int, message_id: int, screen: Screen) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await edit_with_fallback(message.edit, screen)
