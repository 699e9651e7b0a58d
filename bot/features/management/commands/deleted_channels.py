"""Noticing that an allowed channel was deleted, whether or not the bot was running then."""

import asyncio
import logging

import discord

from bot.discord_ui.app import App
from bot.features.management.service.channels import drop_deleted_channels
from bot.features.management.service.management import Management
from storage.db.errors import DatabaseProblem

log = logging.getLogger(__name__)


class DeletedChannels:
    def __init__(self, app: App) -> None:
        self._app = app
        # Every server arrives at once on start-up, and presses must not queue behind them.
        self._one_at_a_time = asyncio.Lock()

    async def check(self, guild: discord.Guild) -> None:
        self._app.requests.adopt_current()
        async with self._one_at_a_time:
            if guild.unavailable:  # Its channels are unknown, which does not mean deleted.
                return
            management = self._app.casino[Management]
            try:
                await drop_deleted_channels(management, guild.id, guild.get_channel)
            except DatabaseProblem as error:
                log.warning("Could not check the channels of server %s: %r", guild.id, error)


def setup(app: App) -> None:
    app.channel_watchers.append(DeletedChannels(app).check)
