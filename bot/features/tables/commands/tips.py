"""Each player's latest tip, so that tips do not pile up under a table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import FIFOCache

from bot.core.work_queue import QueueFull, TookTooLong
from bot.discord_ui.app import App
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.reply import Reply
from bot.discord_ui.request import Request
from bot.features.coach.screens.tips import tip_screen
from bot.features.coach.service.tips import Tips
from bot.features.tables.commands.message_state import TOKEN_SECONDS
from bot.features.tables.service.delivery import TableView
from bot.ui.screen import Screen
from domain.rules import Rules
from domain.table.round import Decision
from domain.views import Phase
from storage.db.errors import DatabaseProblem

_MOST_HELD = 2000


class _Shown(NamedTuple):
    webhook: discord.Webhook
    message_id: int
    at: float


class ShownTips:
    """Only the token that sent a private message can delete it, so an old tip has to stay."""

    def __init__(self, app: App) -> None:
        self._latest = FIFOCache[int, _Shown](_MOST_HELD)

    async def replace(self, reply: Reply, tip: Screen | None) -> None:
        """Show the new tip, if there is one, and delete the player's last."""
        interaction, now = reply.interaction, reply.received_at
        new = _Shown(interaction.followup, await reply.private(tip), now) if tip else None
        old = self._latest.pop(interaction.user.id, None)
        if new:
            self._latest[interaction.user.id] = new
        if old and now - old.at < TOKEN_SECONDS:
            with suppress(*CALL_FAILED):
                await old.webhook.delete_message(old.message_id)


def follow_with_tip(request: Request, view: TableView) -> None:
    """Call this once the table has its answer. The tip comes in the background, or not at all."""

    async def send(decisions: Sequence[Decision], rules: Rules) -> None:
        with suppress(QueueFull, TookTooLong, DatabaseProblem, *CALL_FAILED):
            verdict = await request.casino[Tips].for_round(request.caller, decisions, rules)
            tip = tip_screen(verdict) if verdict else None
            await request.app[ShownTips].replace(request.reply, tip)

    # Only a hand that was played alone gets one, and only where hints are allowed.
    if view.phase is Phase.OVER and view.game and len(view.game.seats) == 1 and view.settings.hints:
        (state,), rules = view.seat_states.values(), view.game.rules
        request.app.background.start(send(state.decisions, rules))
