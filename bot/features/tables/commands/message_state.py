"""What this process remembers of each table's messages. None of it has to survive a restart."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.discord_ui.reply import Reply
from bot.features.tables.service.delivery import TableView
from domain.views import Phase
from storage.tables import TableId

TOKEN_SECONDS = 14 * 60  # Discord gives an interaction's token 15 minutes.


class Posted(NamedTuple):
    message_id: int
    reply: Reply | None  # The latest interaction that can edit the message.


@dataclass(slots=True, eq=False)
class TableMessage:
    """A message, and the newest view that it should show."""

    view: TableView
    table: "TableState"
    id: int = 0  # It is 0 until the message is posted.
    drawn: float = 0  # The stamp that the message is known to show.
    is_stored: bool = True  # Whether the database has this id.
    replaced: list[Posted] = field(default_factory=list)  # These have yet to say that they moved.
    reply: Reply | None = None  # The latest interaction that can edit the message.
    frame: TableView | None = None  # It is to be shown for a moment before the view.
    is_paused: bool = False  # The frame is on screen.
    is_catching_up: bool = False
    retry: asyncio.Task[None] | None = None

    @property
    def is_behind(self) -> bool:
        return self.drawn < self.view.stamp

    @property
    def has_work(self) -> bool:
        return self.is_behind or not self.is_stored or bool(self.replaced)

    def moved_to(self, message_id: int, drawn: float, reply: Reply | None) -> None:
        """Of several messages for one round, the newest is the table."""
        if message_id < self.id:
            self.replaced.append(Posted(message_id, reply))
            return
        if self.id and self.id != message_id:
            self.replaced.append(Posted(self.id, self.reply))
        self.id, self.drawn, self.is_stored, self.reply = message_id, drawn, False, reply

    def note_drawn(self, stamp: float) -> None:
        """An earlier round may still be trying to show its result in the same message."""
        for each in (self, *self.table.messages):
            if each.id == self.id:
                each.drawn = max(each.drawn, stamp)


@dataclass(slots=True)
class TableState:
    """Views may arrive in any order, since a table's version says which is the newest."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # All its messages share it.
    version: int = 0  # This is the newest version that has been seen.
    message_id: int | None = None  # The message of that version.
    messages: list[TableMessage] = field(default_factory=list)
    notice: Posted | None = None  # It answered a waiting bet, which may yet be dealt here.
    used_at: float = 0

    def take(self, view: TableView) -> TableMessage | None:
        """Return the message that should show this view, or None if the view is out of date."""
        message = next((each for each in self.messages if _belongs(view, each)), None)
        if view.version >= self.version:
            self.version, self.message_id = view.version, view.message_id
        elif message is None and (
            view.phase is not Phase.OVER or view.message_id == self.message_id is not None
        ):
            return None
        if message is None:
            self.messages.append(message := TableMessage(view, self))
            if view.replaced_id:  # A crash may have left that one with its buttons.
                message.replaced.append(Posted(view.replaced_id, None))
        if view.stamp >= message.view.stamp:
            message.view = view
        if view.message_id and view.message_id > message.id:
            message.moved_to(view.message_id, 0, None)
            message.is_stored = True
        return message

    def give_notice_to(self, message: TableMessage) -> None:
        """A round takes the id of its first bet, which is that of the notice's interaction."""
        notice = self.notice
        if notice and notice.reply and notice.reply.interaction.id == message.view.id:
            message.moved_to(notice.message_id, 0, notice.reply)
            self.notice = None

    def shows_later_round(self, message_id: int, view: TableView) -> bool:
        return any(
            each.id == message_id and each.view.id != view.id and each.drawn > view.stamp
            for each in self.messages
        )


class TableStates:
    """A table is forgotten once no interaction can still edit its messages."""

    def __init__(self) -> None:
        self._tables: OrderedDict[TableId, TableState] = OrderedDict()

    def of(self, table_id: TableId, now: float) -> TableState:
        tables = self._tables
        table = tables[table_id] = tables.get(table_id) or TableState()
        tables.move_to_end(table_id)
        table.used_at = now
        while abs(now - (oldest := next(iter(tables.values()))).used_at) > TOKEN_SECONDS:
            if any(message.is_catching_up for message in oldest.messages) or oldest.lock.locked():
                oldest.used_at = now
                tables.move_to_end(next(iter(tables)))
            else:
                tables.popitem(last=False)
        return table


def _belongs(view: TableView, message: TableMessage) -> bool:
    return view.id == message.view.id or view.message_id == message.id
