"""Noticing that an allowed channel was deleted, whether or not the bot was running then."""

import asyncio
import logging

import discord

from bot.discord_ui.app import App
from bot.features.management.service import Management
from storage.db.errors import DatabaseProblem

log = logging.getLogger(__name__)


def setup(app: App) -> None:
    # Every server arrives at once on start-up, and presses must not queue behind them.
    one_at_a_time = asyncio.Lock()

    async def check(guild: discord.Guild) -> None:
        app.requests.adopt_current()
        async with one_at_a_time:
            if guild.unavailable:  # Its channels are unknown, which does not mean deleted.
                return
            try:
                await app.casino[Management].drop_deleted_channels(guild.id, guild.get_channel)
            except DatabaseProblem as error:
                log.warning("Could not check the channels of server %s: %r", guild.id, error)

    app.channel_watchers.append(check)
