"""Asking a shard's gateway whether it is still there."""

import asyncio

import aiohttp
import discord

PATIENCE_SECONDS = 3


async def gateway_answers(client: discord.Client, shard_id: int) -> bool:
    """Heartbeats are 41 seconds apart, so this asks for the bot's own membership of a server.

    That needs no privileged intent. A shard with no server cannot be asked, and is trusted.
    """
    available = (guild for guild in client.guilds if not guild.unavailable)
    guild = next((guild for guild in available if guild.shard_id == shard_id), None)
    if guild is None or client.user is None:
        return True
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await guild.query_members(user_ids=[client.user.id], cache=False)
    except (OSError, aiohttp.ClientError, discord.ConnectionClosed):
        return False
    return True
