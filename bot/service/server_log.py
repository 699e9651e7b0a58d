"""The actions that go to a server's log. Each is stored with the change that it tells of."""

from enum import StrEnum, auto

from bot.service.base import Person
from bot.text import LONGEST_NAME, one_line
from storage import log_entries, server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.log_entries import Entry


class Event(StrEnum):
    """Each has a sentence in `bot.render.log_entries`, whose blanks name its details."""

    GIFT = auto()
    TOP_UP = auto()


def record(
    unit: UnitOfWork,
    server_id: int,
    now: float,
    event: Event,
    actor: Person | None = None,
    player: Person | None = None,
    **details: str | float | None,
) -> None:
    """Store an entry, if the server keeps a log.

    Name people only as `actor` and `player`, so that deleting their data finds them.
    """
    if channel_id := server_settings.get(unit, server_id).log_channel:
        entry = Entry(server_id, channel_id, now, event, *_who(actor), *_who(player), details)
        log_entries.add(unit, entry)


def _who(person: Person | None) -> tuple[int | None, str]:
    return (person.id, one_line(person.name, LONGEST_NAME)) if person else (None, "")
