"""The long-lived objects that handlers use. The client builds them and hands them over."""

from dataclasses import dataclass, field

import discord

from bot.core.casino import Casino
from bot.core.task_set import TaskSet
from bot.discord_ui.emojis import EmojiDeck
from bot.discord_ui.metrics import Metrics
from bot.discord_ui.pending_imports import PendingImports
from bot.discord_ui.rate_limiter import RateLimiter
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.commands.tips import ShownTips


@dataclass(slots=True)
class App:
    casino: Casino
    table_messages: TableMessages
    deck: EmojiDeck
    contact: str  # How players can reach the host.
    pending_imports: PendingImports = field(default_factory=PendingImports)
    rate_limiter: RateLimiter = field(default_factory=RateLimiter)
    requests: TaskSet = field(default_factory=TaskSet)  # These are being served now.
    tips: TaskSet = field(default_factory=TaskSet)  # These are being worked out now.
    shown_tips: ShownTips = field(default_factory=ShownTips)
    metrics: Metrics | None = None


class AppClient(discord.AutoShardedClient):
    """All that a handler knows of the client that an interaction came through."""

    app: App
