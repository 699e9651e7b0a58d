"""The actions that go to a server's log. Each is stored with the change that it tells of."""

from enum import StrEnum, auto
from typing import TypeAlias

from bot.core.caller import Caller, Person
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.economy.server_settings import ServerSettings
from storage import log_entries, server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.log_entries import Entry

Detail: TypeAlias = str | float | None


class Event(StrEnum):
    """Each has a sentence in the `server_log` feature, whose blanks name its details."""

    SETTINGS = auto()
    CHANNEL_DELETED = auto()
    GRANT = auto()
    TAKE = auto()
    CLOSE = auto()
    EXPORT = auto()
    IMPORT = auto()
    SEASON = auto()
    BAN = auto()
    TIMED_BAN = auto()
    UNBAN = auto()
    RESET = auto()
    GIFT = auto()
    TOP_UP = auto()
    TOURNAMENT_STARTED = auto()
    TOURNAMENT_BOOKED = auto()
    TOURNAMENT_MISSED = auto()
    TOURNAMENT_UNSEEN = auto()
    TOURNAMENT_ENDED = auto()
    TOURNAMENT_CANCELLED = auto()
    PRIZE = auto()
    DUEL_WON = auto()
    PURCHASE = auto()
    PURCHASE_REFUND = auto()
    ROLE_NOT_GIVEN = auto()
    ROLE_NOT_TAKEN = auto()


def record(
    unit: UnitOfWork,
    server_id: int,
    event: Event,
    actor: Person | None = None,
    player: Person | None = None,
    spare_id: int | None = None,
    **details: Detail,
) -> None:
    """Store an entry, if the server keeps a log. If not, it goes to any spare channel.

    Name people only as `actor` and `player`, so that deleting their data finds them.
    """
    if channel_id := server_settings.get(unit, server_id).log_channel or spare_id:
        entry = Entry(server_id, channel_id, unit.now, event, *_who(actor), *_who(player), details)
        log_entries.add(unit, entry)


def record_action(
    unit: UnitOfWork, caller: Caller, event: Event, player: Person | None = None, **details: Detail
) -> None:
    record(unit, caller.server_id, event, caller.person, player, None, **details)


def change_settings(unit: UnitOfWork, caller: Caller, after: ServerSettings) -> None:
    """Store new settings. If the log channel changes, both the old and the new one are told."""
    before = server_settings.get(unit, caller.server_id)
    if after == before:
        return
    old, new = map(server_settings.dump_settings, (before, after))
    if after.log_channel != before.log_channel:
        record_action(unit, caller, Event.SETTINGS, before=old, after=new)
    unit.put(server_settings.ref(caller.server_id), after)
    record_action(unit, caller, Event.SETTINGS, before=old, after=new)


def _who(person: Person | None) -> tuple[int | None, str]:
    return (person.id, one_line(person.name, LONGEST_NAME)) if person else (None, "")
