"""Keeping each table's message at the table's newest state.

An answer to a command or a press draws the table at once. All else is left to one background task
for each message. That task holds the table's lock only while a call is really on its way, so a
press never waits for a rate limit.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

import discord

from bot.discord_ui import channels
from bot.discord_ui.app import App
from bot.discord_ui.failures import (
    CALL_FAILED,
    MESSAGE_GONE,
    code_of,
    is_channel_closed,
    is_transient,
)
from bot.discord_ui.pacing import Edit, Superseded, in_order
from bot.discord_ui.reply import Reply
from bot.features.tables.commands.message_state import (
    TOKEN_SECONDS,
    Posted,
    TableMessage,
    TableStates,
)
from bot.features.tables.commands.styles import moved_notice, send_table
from bot.features.tables.screens.table import table_screen
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.tables import Tables
from bot.ui.screen import Screen
from domain.views import Phase
from storage.db.errors import DatabaseProblem
from storage.tables import TableId

log = logging.getLogger(__name__)

FRAME_SECONDS = 1

_RETRY_SECONDS = (2, 4, 8, 16)  # They fit in one turn, so that a player sees their cards in time.


class TableMessages:
    def __init__(self, app: App) -> None:
        self._app = app
        self._client, self._deck, self._tables = app.client, app.deck, app.casino[Tables]
        self._clock, self._states = app.casino.clock, TableStates()

    def show(self, views: Iterable[TableView]) -> None:
        """Draw these in the background."""
        for view in views:
            if message := self._take(view):
                self._catch_up(message)

    async def post(self, view: TableView, reply: Reply) -> None:
        """Answer with a new message, which from now on is the table."""
        send = reply.private if view.table_id.is_private else reply.public
        if message := self._take(view):
            await self._answer(message, partial(self._post, message, send, reply))
        else:  # The round has ended meanwhile, and its own message says so.
            await reply.private(table_screen(view))

    async def update(self, view: TableView, reply: Reply, others: Sequence[TableView] = ()) -> None:
        """Answer a press by redrawing its message. `others` changed with it, and may share it."""
        pressed_id = reply.pressed_id

        async def redraw(message: TableMessage) -> None:
            if message.table.shows_later_round(pressed_id, view):  # That round has these results.
                self._note_drawn(message, view)
                return
            if pressed_id > message.id:  # A crash came between posting it and storing its id.
                message.moved_to(pressed_id, 0, None)
            if pressed_id < message.id:
                await reply.update(moved_notice(view, reply))
            elif message.is_behind:
                await self._edit(message, reply.update, reply)
                message.reply = reply

        message = self._take(view)
        self.show(others)
        if message:
            await self._answer(message, partial(redraw, message))
        await reply.acknowledge()

    def add_note(self, view: TableView, reply: Reply) -> None:
        """Draw a view again with its note, unless the table has moved on."""
        if view.message_id and (message := self._take(view)):
            message.reply = message.reply or reply
            self._catch_up(message)

    def hold_notice(self, table_id: TableId, message_id: int, reply: Reply) -> None:
        """Remember a waiting bet's notice, which shows the cards if the bet moves to that table."""
        self._states.of(table_id, self._clock.now()).notice = Posted(message_id, reply)

    def _take(self, view: TableView) -> TableMessage | None:
        message = self._states.of(view.table_id, self._clock.now()).take(view)
        if message and message.id and message.drawn < view.version - 0.5 and not self._app.is_busy:
            message.frame = view.frame() or message.frame
        return message

    async def _answer(self, message: TableMessage, draw: Callable[[], Awaitable[None]]) -> None:
        try:
            async with message.table.lock:
                await draw()
        except CALL_FAILED as error:
            log.warning("Round %s could not be the answer: %r", message.view.id, error)
        self._catch_up(message)

    def _catch_up(self, message: TableMessage, tries: int = 0) -> None:
        if message.is_catching_up or message.is_paused:
            return
        if message.has_work:
            message.is_catching_up = True
            self._app.work.start(self._work_on(message, tries))
        else:
            self._finish(message)

    async def _work_on(self, message: TableMessage, tries: int) -> None:
        """Bring a message up to date. If all tries fail, the next change or press draws it."""
        try:
            while True:
                state = (message.view.stamp, message.id)
                is_settled = await self._try_once(message)
                if not message.has_work or state == (message.view.stamp, message.id):
                    break
        finally:
            message.is_catching_up = False
        if is_settled or tries == len(_RETRY_SECONDS):
            self._finish(message)
        elif message.retry is None:
            message.retry = self._app.background.start(self._retry_later(message, tries))

    async def _retry_later(self, message: TableMessage, tries: int) -> None:
        await self._clock.sleep(_RETRY_SECONDS[tries])
        message.retry = None
        self._catch_up(message, tries + 1)

    async def _end_frame(self, message: TableMessage) -> None:
        await self._clock.sleep(FRAME_SECONDS)
        message.is_paused = False
        self._catch_up(message)

    def _finish(self, message: TableMessage) -> None:
        """A result that is still to be shown keeps its interaction for the timer's next try."""
        is_waiting = message.is_paused or (message.is_behind and message.reply)
        if message.view.phase is Phase.OVER and not is_waiting:
            message.table.messages = [each for each in message.table.messages if each != message]

    async def _try_once(self, message: TableMessage) -> bool:
        """Return False if something is left that another try may mend."""
        is_drawn = message.is_paused or not message.is_behind or await self._redraw(message)
        view = message.view
        if not message.is_stored:
            message.is_stored = True  # A draw in the meantime may set it back.
            if not await self._store(self._tables.posted(view.table_id, view.id, message.id)):
                message.is_stored = False
        while message.replaced:
            try:
                await self._say_moved(view, message.replaced[0])
            except CALL_FAILED as error:
                if is_transient(error):
                    break
            del message.replaced[0]
        return is_drawn and message.is_stored and not message.replaced

    async def _redraw(self, message: TableMessage) -> bool:
        """Return False if another try may do better. A failure undoes no move.

        After a lasting refusal the clocks run on, since `/blackjack` brings the hand back.
        """
        try:
            # With no way to reach it, a table waits for its player's next press or command.
            was_drawn = await self._edit_by_interaction(message)
            if not was_drawn and message.view.table_id.has_channel_access:
                await self._draw_in_channel(message)
        except Superseded:
            pass
        except CALL_FAILED as error:
            view = message.view
            log.warning("Round %s could not be drawn: %r", view.id, error)
            if not message.id and view.phase is Phase.BETTING:
                await self._store(self._tables.not_posted(view.table_id, view.id))
            elif view.phase is Phase.OVER and is_channel_closed(error):
                self._tables.shown(view.id)
            elif is_transient(error):
                self._app.uptime.interrupt(view.table_id)
                return False
        return True

    async def _edit_by_interaction(self, message: TableMessage) -> bool:
        """An interaction comes first, since it needs no access and is outside the global limit."""
        if not message.id:
            message.table.give_notice_to(message)
        if not (message.id and (reply := message.reply) and self._is_fresh(reply)):
            return False
        try:
            with in_order(_edit_of(message)):
                await self._edit(message, partial(reply.edit, message.id), reply)
        except CALL_FAILED as error:
            if not is_transient(error) and message.reply is reply:
                message.reply = None  # Discord bans a bot that keeps using a dead token.
            if is_transient(error) or not message.view.table_id.has_channel_access:
                raise
            return False
        return True

    async def _draw_in_channel(self, message: TableMessage) -> None:
        """Edit the message, or post one if a round has none. A deleted result stays deleted."""
        channel_id = message.view.table_id.channel_id
        if message_id := message.id:
            edit = partial(channels.edit, self._client, channel_id, message_id)
            try:
                with in_order(_edit_of(message)):
                    await self._edit(message, edit)
                return
            except discord.HTTPException as error:
                if code_of(error) != MESSAGE_GONE or message.id != message_id:
                    raise
            if message.view.phase is Phase.OVER:
                self._note_drawn(message, message.view)
                return
            message.id = 0
        if not message.view.cancelled:
            with in_order(_edit_of(message)):
                await self._post(message, partial(channels.send, self._client, channel_id))

    async def _say_moved(self, view: TableView, old: Posted) -> None:
        if view.table_id.has_channel_access:
            channel_id = view.table_id.channel_id
            await channels.edit(self._client, channel_id, old.message_id, moved_notice(view, None))
        elif old.reply and self._is_fresh(old.reply):
            await old.reply.edit(old.message_id, moved_notice(view, old.reply))

    def _is_fresh(self, reply: Reply) -> bool:
        return abs(self._clock.now() - reply.received_at) < TOKEN_SECONDS

    async def _post(
        self,
        message: TableMessage,
        send: Callable[[Screen], Awaitable[int]],
        reply: Reply | None = None,
    ) -> None:
        view, message.frame = message.view, None
        message_id = await send_table(view, self._deck, send, reply)
        message.moved_to(message_id, view.stamp, reply)
        if message.id == message_id:
            self._note_drawn(message, view)

    async def _edit(
        self,
        message: TableMessage,
        send: Callable[[Screen], Awaitable[None]],
        reply: Reply | None = None,
    ) -> None:
        view, message_id = message.frame or message.view, message.id
        try:
            await send_table(view, self._deck, send, reply)
        finally:
            if view is message.frame:  # A frame has one try, so that it never delays its result.
                message.frame = None
        if message.id == message_id:
            self._note_drawn(message, view)
            if view.is_frame:
                message.is_paused = True
                self._app.background.start(self._end_frame(message))

    def _note_drawn(self, message: TableMessage, view: TableView) -> None:
        message.note_drawn(view.stamp)
        if view.phase is Phase.OVER:
            self._tables.shown(view.id)
        elif view.phase is Phase.BETTING and not view.is_visible:
            message.is_stored = False  # The table deals only once it knows that betting is seen.

    async def _store(self, change: Awaitable[list[TableView]]) -> bool:
        try:
            self.show(await change)
        except DatabaseProblem as problem:
            log.error("Could not store which message shows a table: %s", problem)
            return False
        return True


def _edit_of(message: TableMessage) -> Edit:
    """Describe a background call that shows the message's newest view."""
    view, message_id = message.frame or message.view, message.id
    stamp = message.view.stamp  # A frame may have the version that is already on screen.

    def is_superseded() -> bool:
        return message.id != message_id or message.is_paused or message.drawn >= stamp

    return Edit(message.table.lock, is_superseded, is_urgent=view.phase is not Phase.OVER)


def setup(app: App) -> None:
    app.schedules.append(app.casino[Tables].schedule(app[TableMessages].show))
