"""Finding out whether Discord's gateway and HTTP API are still there."""

import asyncio
import time
from contextlib import suppress

import aiohttp
import discord

from bot.discord_ui.failures import CALL_FAILED

PATIENCE_SECONDS = 3

_POLLS = 30
_FORGET_SECONDS = 10


class Probe:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._waits: dict[int, tuple[float, float]] = {}  # A shard's latency, and when it was seen.

    async def call_api(self) -> None:
        """Make a cheap call. The hooks in `pacing.py` report what comes of it."""
        with suppress(*CALL_FAILED):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._client.fetch_user(self._client.user.id if self._client.user else 0)

    async def gateway_answers(self, shard_id: int) -> bool | None:
        """Return whether the gateway answers, or None if it is too early to say.

        Heartbeats are 41 seconds apart, so this asks for the bot's own membership of a server,
        which needs no privileged intent. A shard with no server has to wait for a heartbeat.
        """
        available = (guild for guild in self._client.guilds if not guild.unavailable)
        guild = next((guild for guild in available if guild.shard_id == shard_id), None)
        if guild is None or self._client.user is None:
            return await self._had_heartbeat(shard_id) or None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await guild.query_members(user_ids=[self._client.user.id], cache=False)
        except (OSError, aiohttp.ClientError, discord.ConnectionClosed):
            return False
        return True

    async def _had_heartbeat(self, shard_id: int) -> bool:
        """Each answer to a heartbeat changes the latency. A wait goes on from call to call."""
        shard = self._client.get_shard(shard_id)
        if shard is None:
            return False
        before, seen_at = self._waits.pop(shard_id, (0, -_FORGET_SECONDS))
        if time.monotonic() - seen_at > _FORGET_SECONDS:
            before = shard.latency
        for _ in range(_POLLS):
            if shard.latency != before:
                return True
            await asyncio.sleep(PATIENCE_SECONDS / _POLLS)
        self._waits[shard_id] = (before, time.monotonic())
        return False
