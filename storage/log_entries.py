"""The actions that wait to be posted in a server's log channel."""

from typing import Any, NamedTuple

from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json
from storage.schema import log_entries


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
    unit.append(log_entries, entry._asdict() | {"details": to_json(entry.details), "due": entry.at})
