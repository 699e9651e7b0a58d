"""Keeping each round's message at the round's newest state.

Edits of one message are made one at a time, and each shows the newest view, so none can overtake
another. Views must be handed in as the service gives them, with no `await` in between.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

import discord

from bot.discord_ui.messages.emojis import EmojiDeck
from bot.discord_ui.messages.failures import (
    CALL_FAILED,
    MESSAGE_GONE,
    code_of,
    is_channel_closed,
    is_transient,
)
from bot.discord_ui.messages.layout import Layout, files_of
from bot.discord_ui.messages.log_channel import LogChannel
from bot.discord_ui.messages.reply import Reply
from bot.discord_ui.messages.styles import send_table
from bot.discord_ui.task_set import TaskSet
from bot.render.log_channel import log_line
from bot.render.screen import Screen
from bot.render.tables import moved_screen
from bot.service.tables import Tables
from domain.table.view import RoundView
from domain.views import Phase
from storage.db.errors import DatabaseProblem

T = TypeVar("T")

log = logging.getLogger(__name__)

_LONGEST_BACKLOG = 1000
_MOST_TOKENS = 200
_RETRY_SECONDS = (2, 4, 8, 16)  # within one turn, so that a player sees their cards in time


@dataclass(slots=True)
class TableMessage:
    """A round's message, for as long as some task has work on it."""

    view: RoundView
    message_id: int = 0
    drawn: int = 0  # the version that the message is known to show
    is_noted: bool = True  # the table has the message's id
    replaced: list[int] = field(default_factory=list)  # messages that do not say so yet
    is_retrying: bool = False
    users: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def move_to(self, message_id: int, *, needs_noting: bool) -> None:
        if self.message_id:
            self.replaced.append(self.message_id)
        self.message_id, self.is_noted = message_id, not needs_noting


class TableMessages:
    def __init__(
        self, client: discord.Client, tables: Tables, deck: EmojiDeck, log_channel: LogChannel
    ) -> None:
        self._client = client
        self._tables = tables
        self._deck = deck
        self._log_channel = log_channel
        self._canvases: dict[int, TableMessage] = {}
        # Where the bot cannot see the channel, only an interaction can reach the message.
        self._tokens: dict[int, Reply] = {}
        self.work = TaskSet()
        self.retries = TaskSet()  # mostly asleep, so not worth waiting for

    def show(self, views: Iterable[RoundView]) -> None:
        """Through the channel, in the background."""
        for view in views:
            self.work.start(self._show(self._take(view)))

    async def show_in_turn(self, views: list[RoundView]) -> None:
        """For the timer, which could otherwise pile up edits without end."""
        self.show(views)
        await self.work.thin_to(_LONGEST_BACKLOG)

    async def post(self, view: RoundView, reply: Reply) -> None:
        """As a new message, which from now on is the table."""
        async with self._working_on(self._take(view)) as canvas:
            try:
                await self._post(canvas, reply.public, reply)
            except CALL_FAILED as error:
                log.warning("Round %s could not be the answer: %s", view.id, error)
            await self._catch_up(canvas, view.version)

    async def update(self, view: RoundView, reply: Reply, pressed_id: int) -> None:
        """As the answer to a press on the round's message."""
        async with self._working_on(self._take(view)) as canvas:
            if pressed_id > canvas.message_id:  # a crash came between posting it and noting that
                canvas.move_to(pressed_id, needs_noting=True)
                canvas.drawn = 0  # what was drawn is on the message that this one replaces
            if pressed_id < canvas.message_id:
                with suppress(*CALL_FAILED):
                    await reply.update(moved_screen())
            elif canvas.drawn < canvas.view.version:
                try:
                    await self._draw(canvas, reply.update, reply)
                except CALL_FAILED as error:
                    log.warning("Round %s could not be the answer: %s", view.id, error)
            await self._catch_up(canvas, view.version)
        await reply.acknowledge()

    def _take(self, view: RoundView) -> TableMessage:
        canvas = self._canvases.setdefault(view.id, TableMessage(view))
        canvas.users += 1
        canvas.message_id = max(canvas.message_id, view.message_id or 0)
        if view.version >= canvas.view.version:
            canvas.view = view
        if view.settings.log_channel and (line := log_line(view)):
            self._log_channel.add(view.settings, line)
        return canvas

    @asynccontextmanager
    async def _working_on(self, canvas: TableMessage) -> AsyncIterator[TableMessage]:
        try:
            async with canvas.turn:
                yield canvas
        finally:
            self._release(canvas)

    def _release(self, canvas: TableMessage) -> None:
        canvas.users -= 1
        if not canvas.users:
            del self._canvases[canvas.view.id]

    async def _show(self, canvas: TableMessage) -> None:
        async with self._working_on(canvas):
            await self._catch_up(canvas, canvas.view.version)

    async def _catch_up(self, canvas: TableMessage, version: int) -> None:
        if not await self._try_to_catch_up(canvas, version) and not canvas.is_retrying:
            canvas.is_retrying = True
            canvas.users += 1
            self.retries.start(self._retry(canvas))

    async def _retry(self, canvas: TableMessage) -> None:
        """If this fails too, the round's next change or press draws it."""
        try:
            for seconds in _RETRY_SECONDS:
                await self._tables.clock.sleep(seconds)
                async with canvas.turn:
                    if await self._try_to_catch_up(canvas, canvas.view.version):
                        break
        finally:
            canvas.is_retrying = False
            self._release(canvas)

    async def _try_to_catch_up(self, canvas: TableMessage, version: int) -> bool:
        """False if something is left that another try may mend."""
        is_done = canvas.drawn >= version or await self._draw_in_channel(canvas)
        if not canvas.is_noted:
            noting = self._tables.posted(canvas.view.key, canvas.view.id, canvas.message_id)
            canvas.is_noted = await self._record(noting)
        while canvas.replaced:
            try:
                await self._edit(canvas.view, canvas.replaced[-1], moved_screen())
            except CALL_FAILED as error:
                if is_transient(error):
                    break
            canvas.replaced.pop()
        return is_done and canvas.is_noted and not canvas.replaced

    async def _draw_in_channel(self, canvas: TableMessage) -> bool:
        """False if another try may do better. A failure undoes no move."""
        view = canvas.view
        try:
            if canvas.message_id:
                await self._edit_or_replace(canvas)
            elif not view.cancelled:
                await self._post(canvas, lambda screen: self._send(view, screen))
        except CALL_FAILED as error:
            log.warning("Round %s could not be drawn: %s", view.id, error)
            if not canvas.message_id and view.phase is Phase.BETTING:
                await self._record(self._tables.not_posted(view.key, view.id))
            elif view.phase is Phase.OVER and is_channel_closed(error):
                self._note_shown(view)
            else:
                return not is_transient(error)
        return True

    async def _edit_or_replace(self, canvas: TableMessage) -> None:
        view = canvas.view
        try:
            await self._draw(canvas, lambda screen: self._edit(view, canvas.message_id, screen))
        except discord.HTTPException as error:
            if isinstance(error, discord.Forbidden) and (reply := self._tokens.get(view.id)):
                await self._draw(canvas, reply.update, reply)
            elif code_of(error) != MESSAGE_GONE:
                raise
            elif canvas.view.phase is Phase.OVER:
                self._note_shown(view)
            else:
                await self._post(canvas, lambda screen: self._send(view, screen))
                canvas.replaced.pop()

    async def _post(
        self,
        canvas: TableMessage,
        send: Callable[[Screen], Awaitable[int]],
        reply: Reply | None = None,
    ) -> None:
        is_live = canvas.view.phase is not Phase.OVER
        canvas.move_to(await self._draw(canvas, send, reply), needs_noting=is_live)

    async def _draw(
        self,
        canvas: TableMessage,
        send: Callable[[Screen], Awaitable[T]],
        reply: Reply | None = None,
    ) -> T:
        view = canvas.view
        allowed = reply.permissions if reply else discord.Permissions.all()
        result = await send_table(view, self._deck, send, may_attach=allowed.attach_files)
        canvas.drawn = view.version
        if view.phase is Phase.OVER:
            self._note_shown(view)
        elif reply and not allowed.view_channel and reply.owns_original:
            self._tokens[view.id] = reply
            if len(self._tokens) > _MOST_TOKENS:
                del self._tokens[next(iter(self._tokens))]
        return result

    def _note_shown(self, view: RoundView) -> None:
        self._tokens.pop(view.id, None)
        self._tables.shown(view.id)
        if not view.message_id:  # or a restart would post the result again
            self.work.start(self._record(self._tables.store_shown(view.key)))

    async def _record(self, change: Awaitable[list[RoundView]]) -> bool:
        try:
            self.show(await change)
        except DatabaseProblem as problem:
            log.error("Could not note what a message shows: %s", problem)
            return False
        return True

    async def _send(self, view: RoundView, screen: Screen) -> int:
        channel = self._client.get_partial_messageable(view.key.channel_id)
        return (await channel.send(view=Layout(screen), files=files_of(screen))).id

    async def _edit(self, view: RoundView, message_id: int, screen: Screen) -> None:
        channel = self._client.get_partial_messageable(view.key.channel_id)
        await channel.get_partial_message(message_id).edit(
            view=Layout(screen), attachments=files_of(screen)
        )
