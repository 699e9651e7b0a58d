"""The bot: how it finds its features, starts and stops."""

import logging
import pkgutil
from importlib import import_module
from typing import Any

import discord

from bot import features
from bot.core.casino import Casino
from bot.core.discord_ids import created_at
from bot.core.timer import Timer
from bot.discord_ui.app import App, AppClient, Watcher
from bot.discord_ui.command_tree import CommandTree
from bot.discord_ui.developer_portal import check_application
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.pacing import paced_by
from bot.discord_ui.reply import PRESSES
from bot.discord_ui.request import Interaction, serve
from bot.discord_ui.router import press
from storage.db.errors import DatabaseProblem
from storage.shards import Shards

log = logging.getLogger(__name__)

# The timer serves schedules in order, and a player's clock must not wait for slower work.
_SET_UP_FIRST = ("bot.features.tables.", "bot.features.tournaments.")
_STOP_SECONDS = 5


class BlackjackBot(AppClient):
    def __init__(
        self,
        casino: Casino,
        *,
        contact: str = "",
        shard_count: int | None = None,
        shard_ids: tuple[int, ...] = (),
    ) -> None:
        self.casino = casino
        self.app = App(self, casino, Shards(shard_count or 1, shard_ids), contact)
        self.uptime = self.app.uptime
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": list(shard_ids) or None}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=paced_by(self.app.shards.share, self.uptime, casino.clock),
            **shards,
        )
        _load_features(self.app)
        self.tree = CommandTree(self)
        self.timer = Timer(casino.database, casino.clock, self.uptime, self.app.schedules)

    async def setup_hook(self) -> None:
        assert self.application
        check_application(self.application)
        app = self.app
        if app.shards.has_first:
            await self.tree.register()
            app.background.start(self.tree.retry_registering())
        else:
            app.background.start(self.tree.wait_for_ids())
        app.background.start(app.deck.install(self, self.casino.clock, upload=app.shards.has_first))
        for loop in (self.timer.run, *app.loops):
            app.background.start(loop())

    async def close(self) -> None:
        await self.app.background.finish(0)
        await self.app.requests.finish(_STOP_SECONDS)
        await self.app.work.finish(_STOP_SECONDS)
        await self.app.background.finish(0)  # The last requests may have started more.
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id:  # It is not certain which shard the others come through.
            shard_id = self.uptime.shard_of(interaction.guild_id)
            self.uptime.heard(shard_id, created_at(interaction.id))
        if interaction.type in PRESSES and interaction.data:
            await serve(interaction, press, str(interaction.data.get("custom_id")))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.on_guild_available(channel.guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._notify(self.app.channel_watchers, guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._notify(self.app.channel_watchers + self.app.join_watchers, guild)

    async def _notify(self, watchers: list[Watcher], guild: discord.Guild) -> None:
        self.app.requests.adopt_current()
        for watcher in watchers:
            try:
                await watcher(guild)
            except (DatabaseProblem, *CALL_FAILED) as error:
                log.warning("Could not greet server %s, or check its channels: %r", guild.id, error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.warning(
            "Server %d removed the bot, or was deleted. Unless it comes back, delete its data: "
            "blackjack forget --server %d",
            guild.id,
            guild.id,
        )

    async def on_shard_connect(self, shard_id: int) -> None:
        self.uptime.connected(shard_id, self.shard_count or 1)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.disconnected(shard_id)

    async def on_ready(self) -> None:
        if self.tree.failure:
            log.warning("Connected as %s, but the slash commands may be missing", self.user)
        else:
            log.info("Dealing as %s in %d servers", self.user, len(self.guilds))


def _load_features(app: App) -> None:
    """Importing a feature's `commands` declares them, and a `setup` there adds anything else."""
    found = pkgutil.walk_packages(features.__path__, "bot.features.")
    names = [each.name for each in found if "commands" in each.name.split(".")]
    for name in sorted(names, key=lambda name: not name.startswith(_SET_UP_FIRST)):
        if setup := getattr(import_module(name), "setup", None):
            setup(app)
