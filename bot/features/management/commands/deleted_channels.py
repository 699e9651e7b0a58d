"""Noticing that an allowed channel was deleted, whether or not the bot was running then."""

import asyncio

import discord

from bot.discord_ui.app import App
from bot.features.management.service import Management


def setup(app: App) -> None:
    # Every server arrives at once on start-up, and presses must not queue behind them.
    one_at_a_time = asyncio.Lock()

    async def check(guild: discord.Guild) -> None:
        async with one_at_a_time:
            if not guild.unavailable:  # Its channels would be unknown, which does not mean deleted.
                await app.casino[Management].drop_deleted_channels(guild.id, guild.get_channel)

    app.channel_watchers.append(check)
