"""The bot: its commands, its background tasks, and how it starts and stops."""

import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.core.casino import Casino
from bot.core.task_set import TaskSet
from bot.core.timer import Schedule, Timer
from bot.core.uptime import Uptime
from bot.discord_ui.app import App, AppClient
from bot.discord_ui.command_tree import CommandTree
from bot.discord_ui.commands import history
from bot.discord_ui.commands.casino import casino as casino_commands
from bot.discord_ui.developer_portal import check_application
from bot.discord_ui.emojis import EmojiDeck
from bot.discord_ui.pacing import GlobalRateLimiter, paced_by
from bot.discord_ui.probe import GatewayProbe
from bot.discord_ui.reply import PRESSES
from bot.discord_ui.request import Interaction, serve
from bot.discord_ui.router import press
from bot.features.coach import commands as rules
from bot.features.economy import commands as economy
from bot.features.fairness import commands as proofs
from bot.features.help.commands import help_
from bot.features.leaderboards import commands as leaderboards
from bot.features.management.commands.deleted_channels import DeletedChannels
from bot.features.moderation import commands as moderation
from bot.features.privacy import commands as privacy
from bot.features.rewards.commands import shop as rewards
from bot.features.rewards.commands.announcements import announce
from bot.features.rewards.commands.roles import DiscordRoles
from bot.features.server_log.commands import post_entries
from bot.features.stats import commands as player_stats
from bot.features.tables.commands import play as tables
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.service.delivery import TableView
from bot.features.tournaments.commands import tournaments
from bot.features.tournaments.commands.messages import TournamentMessages
from bot.features.training.commands import challenge, practice
from storage.shards import Shards
from storage.tournaments import StoredTournament

log = logging.getLogger(__name__)

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    *(tables.blackjack, economy.balance, economy.daily, economy.give, rewards.shop),
    *(leaderboards.leaderboard, player_stats.stats, history.history),
    *(challenge.challenge, practice.practice),
    *(help_, rules.rules, proofs.fair, privacy.privacy, casino_commands),
    moderation.moderate,
    *(tournaments.tournament, tournaments.duel),
]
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
        self._shards = Shards(shard_count or 1, shard_ids)
        self.trace = paced_by(GlobalRateLimiter(self._shards.share))
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": list(shard_ids) or None}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self.trace,
            **shards,
        )
        self.casino = casino
        self.deck = EmojiDeck()
        self.table_messages = TableMessages(self, casino.tables, self.deck)
        self.app = App(casino, self.table_messages, self.deck, contact)
        self.uptime = Uptime(casino.clock, GatewayProbe(self).answers)
        schedules: list[Schedule[Any]] = [casino.tables.schedule(self.show_timed_changes)]
        schedules.append(casino.server_log.schedule(partial(post_entries, self)))
        self.tournament_messages = TournamentMessages(self, casino, self.table_messages.work)
        schedules.append(casino.tournaments.schedule(self.show_timed_changes, self.show_tournament))
        schedules.append(casino.awards.schedule(partial(announce, self)))
        schedules.append(casino.role_grants.schedule(DiscordRoles(self)))
        self.timer = Timer(casino.database, casino.clock, self.uptime, schedules)
        self._deleted_channels = DeletedChannels(self.app)
        self._loops = TaskSet()
        self.tree = CommandTree(self)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        assert self.application
        check_application(self.application)
        # What belongs to the whole application is for one process to do.
        is_first = not self._shards.ids or 0 in self._shards.ids
        if is_first:
            await self.tree.register()
            self._loops.start(self.tree.retry_registering())
        self._loops.start(self.timer.run())
        self._loops.start(self.casino.coach.keep_grading(self._shards))
        self._loops.start(self.deck.install(self, self.casino.clock, upload=is_first))

    async def close(self) -> None:
        await self._loops.finish(0)
        await self.app.requests.finish(_STOP_SECONDS)
        await self.app.tips.finish(0)
        await self.table_messages.work.finish(_STOP_SECONDS)
        await self.table_messages.retries.finish(0)
        await super().close()

    def show_timed_changes(self, views: list[TableView]) -> None:
        self.table_messages.show(views)

    def show_tournament(self, tournament: StoredTournament) -> None:
        self.tournament_messages.tell(tournament.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id:  # It is not certain which shard the others come through.
            shard_id = self.uptime.shard_of(interaction.guild_id)
            self.uptime.heard(shard_id, interaction.created_at.timestamp())
        if interaction.type in PRESSES and interaction.data:
            await serve(interaction, press, str(interaction.data.get("custom_id")))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._deleted_channels.check(channel.guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._deleted_channels.check(guild)

    on_guild_join = on_guild_available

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
