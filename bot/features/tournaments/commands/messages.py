"""Keeping each tournament's public message up to date, and calling its players.

The timer says when, which sets the pace. What has been shown is stored, so a call that fails, or
that a crash cuts short, is made again at a later tick.
"""

import asyncio
import logging
from functools import partial

import discord
from cachetools import LRUCache

from bot.core.timer import Schedule
from bot.discord_ui import channels
from bot.discord_ui.app import App
from bot.discord_ui.failures import CALL_FAILED, MESSAGE_GONE, code_of, is_transient
from bot.discord_ui.reply import send_with
from bot.features.tables.commands.messages import TableMessages
from bot.features.tournaments.screens.calls import call_screen
from bot.features.tournaments.screens.scoreboard import scoreboard_screen
from bot.features.tournaments.service.best_played import BestPlayed
from bot.features.tournaments.service.tournaments import Scoreboard, Tournaments
from bot.locales import language_of
from bot.ui.i18n import using
from bot.ui.screen import Picture, Screen
from domain.table.round import Downtime
from domain.tournament import Stage
from storage.db.errors import DatabaseProblem
from storage.tournaments import StoredTournament, TournamentKey, due

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 1000


class TournamentMessages:
    def __init__(self, app: App) -> None:
        self._app = app
        self._client, self._casino = app.client, app.casino
        self._busy: set[int] = set()
        self._stuck = LRUCache[int, bool](_MOST_REMEMBERED)

    async def serve(self, key: TournamentKey, downtime: Downtime) -> None:
        """News is told in the background, so that a slow call never delays the bell."""
        tournament, views = await self._casino[Tournaments].tick(key, downtime)
        self._app[TableMessages].show(views)
        if tournament and tournament.has_news and key.id not in self._busy:
            self._busy.add(key.id)
            self._app.work.start(self.catch_up(key))

    def is_stuck(self, tournament_id: int) -> bool:
        """Return whether the last edit of its message failed."""
        return self._stuck.get(tournament_id, False)

    async def catch_up(self, key: TournamentKey) -> None:
        try:
            board = await self._casino[Tournaments].scoreboard(key.id)
            tournament = board.tournament
            with using(language_of(board.settings.language)):
                if tournament.drawn < tournament.version:
                    await self._draw(board)
                if tournament.has_call:
                    await self._call(board)
            if tournament.stage is Stage.FINISHED and not tournament.is_graded:
                await self._casino[BestPlayed].grade(board)
        except (*CALL_FAILED, DatabaseProblem) as error:
            log.warning("Tournament %s will be shown later: %r", key.id, error)
            self._app.uptime.interrupt(key)
        finally:
            self._busy.discard(key.id)

    async def _draw(self, board: Scoreboard) -> None:
        """After a lasting refusal any entrants play on, since `/tournament` needs no message."""
        tournament = board.tournament
        picture = await asyncio.to_thread(_draw_podium, board) if board.winners else None
        try:
            show = partial(self._show, tournament)
            message_id = await send_with(picture, partial(scoreboard_screen, board), show)
        except CALL_FAILED as error:
            self._stuck[tournament.id] = True
            _raise_if_transient(tournament, error)
            if not (tournament.entrants or tournament.is_over):
                await self._casino[Tournaments].stop_unseen(tournament, self._spare(tournament))
        else:
            self._stuck[tournament.id], tournament.message_id = False, message_id
            await self._casino[Tournaments].drawn(tournament, message_id)

    async def _show(self, tournament: StoredTournament, screen: Screen) -> int | None:
        """Edit the message. If there is none, post one, unless the game was called off."""
        if message_id := tournament.message_id:
            try:
                await channels.edit(self._client, tournament.channel_id, message_id, screen)
                return message_id
            except discord.HTTPException as error:
                if code_of(error) != MESSAGE_GONE:
                    raise
        if tournament.is_over and tournament.stage is not Stage.FINISHED:
            return None
        nonce = None if message_id else tournament.id
        return await channels.send(self._client, tournament.channel_id, screen, nonce=nonce)

    async def _call(self, board: Scoreboard) -> None:
        tournament, service = board.tournament, self._casino[Tournaments]
        if (screen := call_screen(board)) and await service.begin_call(tournament):
            nonce = f"{tournament.id}{tournament.stage[:4]}"  # Discord allows 25 characters.
            try:
                await channels.send(self._client, tournament.channel_id, screen, nonce=nonce)
            except CALL_FAILED as error:
                _raise_if_transient(tournament, error)
        await service.end_call(tournament)

    def _spare(self, tournament: StoredTournament) -> int | None:
        """Return a channel that the server has set aside for notices, if we may post there."""
        if guild := self._client.get_guild(tournament.server_id):
            for channel in (guild.public_updates_channel, guild.system_channel):
                if channel and channels.may_post(guild, channel.id):
                    return channel.id
        return None


def _raise_if_transient(tournament: StoredTournament, error: Exception) -> None:
    if is_transient(error):
        raise error
    log.warning("Tournament %s cannot be shown: %s", tournament.id, error)


def _draw_podium(board: Scoreboard) -> Picture:
    from bot.features.tournaments.screens.podium import podium_picture  # Pillow is heavy.

    return podium_picture(board)


def setup(app: App) -> None:
    app.schedules.append(Schedule(due, app[TournamentMessages].serve))
