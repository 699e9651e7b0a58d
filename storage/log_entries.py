"""The actions that wait to be posted in a server's log channel."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, exists, func, select

from storage.db.queries import Query
from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json
from storage.schema import log_entries
from storage.shards import due_by


@dataclass(frozen=True)
class Log:
    server_id: int
    channel_id: int


class Entry(NamedTuple):
    server_id: int
    channel_id: int
    at: float
    event: str
    actor_id: int | None
    actor: str
    player_id: int | None
    player: str
    details: dict[str, Any]


def add(unit: UnitOfWork, entry: Entry) -> None:
    unit.append(log_entries, entry._asdict() | {"details": to_json(entry.details), "due": 0})


_row, _earlier = log_entries.c, log_entries.alias().c
_IS_FIRST = ~exists().where(_earlier.channel_id == _row.channel_id, _earlier.id < _row.id)
due = due_by(_row.due, select(_row.server_id, _row.channel_id).where(_IS_FIRST), Log)


def oldest(connection: Connection, log: Log, limit: int) -> dict[int, Entry]:
    """Return the entries by their ids."""
    query = select(_row.id, *_row[Entry._fields]).filter_by(channel_id=log.channel_id)
    return {
        id: Entry._make([*values, msgspec.json.decode(details)])
        for id, *values, details in connection.execute(query.order_by(_row.id).limit(limit))
    }


def remove(connection: Connection, ids: list[int]) -> None:
    connection.execute(log_entries.delete().where(_row.id.in_(ids)))


def move(connection: Connection, log: Log, to: Log) -> None:
    waiting = log_entries.update().filter_by(channel_id=log.channel_id)
    connection.execute(waiting.values(channel_id=to.channel_id))


def postpone(connection: Connection, log: Log, until: float) -> None:
    """Only the oldest entry keeps a due time, so that a long backlog costs the timer nothing."""
    waiting = log_entries.update().filter_by(channel_id=log.channel_id)
    connection.execute(waiting.where(_row.due.is_not(None)).values(due=None))
    first = connection.scalar(select(func.min(_row.id)).filter_by(channel_id=log.channel_id))
    connection.execute(waiting.filter_by(id=first).values(due=until))


def naming(user_id: int) -> Query:
    """Select what a person may see of the waiting entries that name them."""
    is_named = (_row.actor_id == user_id) | (_row.player_id == user_id)
    return select(_row.server_id, _row.at, _row.event).where(is_named)


def forget(connection: Connection, user_id: int) -> None:
    """Take a person's name out of the waiting entries, along with any reason about them."""
    update = log_entries.update()
    about = connection.execute(select(_row.id, _row.details).filter_by(player_id=user_id))
    for id, text in about.all():
        details = to_json(msgspec.json.decode(text) | {"reason": ""})
        connection.execute(
            update.filter_by(id=id).values(player_id=None, player="", details=details)
        )
    connection.execute(update.filter_by(actor_id=user_id).values(actor_id=None, actor=""))
