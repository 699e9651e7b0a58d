"""The actions that wait to be posted in a server's log channel."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, exists, func, select

from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json
from storage.schema import log_entries
from storage.shards import Due, Shards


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


def due(connection: Connection, until: float, shards: Shards, limit: int | None) -> list[Due[Log]]:
    row, earlier = log_entries.c, log_entries.alias().c
    is_behind = exists().where(earlier.channel_id == row.channel_id, earlier.id < row.id)
    query = select(row.server_id, row.channel_id, row.due).where(
        row.due <= until, shards.own(row.server_id), ~is_behind
    )
    rows = connection.execute(query.order_by(row.due).limit(limit))
    return [Due(Log(server_id, channel_id), server_id, at) for server_id, channel_id, at in rows]


def oldest(connection: Connection, log: Log, limit: int) -> dict[int, Entry]:
    """Return the entries by their ids."""
    row = log_entries.c
    query = select(row.id, *row[Entry._fields]).filter_by(channel_id=log.channel_id)
    return {
        id: Entry._make([*values, msgspec.json.decode(details)])
        for id, *values, details in connection.execute(query.order_by(row.id).limit(limit))
    }


def remove(connection: Connection, ids: list[int]) -> None:
    connection.execute(log_entries.delete().where(log_entries.c.id.in_(ids)))


def move(connection: Connection, log: Log, to: Log) -> None:
    waiting = log_entries.update().filter_by(channel_id=log.channel_id)
    connection.execute(waiting.values(channel_id=to.channel_id))


def postpone(connection: Connection, log: Log, until: float) -> None:
    """Only the oldest entry keeps a due time, so that a long backlog costs the timer nothing."""
    row = log_entries.c
    waiting = log_entries.update().filter_by(channel_id=log.channel_id)
    connection.execute(waiting.where(row.due.is_not(None)).values(due=None))
    first = connection.scalar(select(func.min(row.id)).filter_by(channel_id=log.channel_id))
    connection.execute(waiting.filter_by(id=first).values(due=until))


def forget(connection: Connection, user_id: int) -> None:
    """Take a person's name out of the waiting entries, along with any reason about them."""
    row, update = log_entries.c, log_entries.update()
    about = connection.execute(select(row.id, row.details).filter_by(player_id=user_id))
    for id, text in about.all():
        details = to_json(msgspec.json.decode(text) | {"reason": ""})
        connection.execute(
            update.filter_by(id=id).values(player_id=None, player="", details=details)
        )
    connection.execute(update.filter_by(actor_id=user_id).values(actor_id=None, actor=""))
