"""The actions that go to a server's log. Each is stored with the change that it tells of."""

from collections.abc import Awaitable, Callable
from enum import StrEnum, auto

from bot.core.service import Caller, Person, Service
from bot.core.timer import Schedule
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.economy.accounts import HOUR
from domain.economy.server_settings import ServerSettings
from domain.table.round import Downtime
from storage import log_entries, server_settings
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.log_entries import Entry, Log

_ENTRIES_AT_ONCE = 100  # This is more than one message holds.
_PAUSE_SECONDS = 2
_FIRST_RETRY_SECONDS = 10


class Event(StrEnum):
    """Each has a sentence in `bot.features.server_log.screens.entries`, whose blanks name its details."""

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


def change_settings(unit: UnitOfWork, caller: Caller, after: ServerSettings, now: float) -> None:
    """Store new settings. If the log channel changes, both the old and the new one are told."""
    server_id, before = caller.server_id, server_settings.get(unit, caller.server_id)
    if after == before:
        return
    old, new = map(server_settings.dump_settings, (before, after))
    if after.log_channel != before.log_channel:
        record(unit, server_id, now, Event.SETTINGS, caller.person, before=old, after=new)
    unit.put(server_settings.ref(server_id), after)
    record(unit, server_id, now, Event.SETTINGS, caller.person, before=old, after=new)


class ServerLog(Service):
    async def record(self, caller: Caller, event: Event, **details: str) -> None:
        """Store an action that changes nothing else."""

        def change(unit: UnitOfWork) -> None:
            record(unit, caller.server_id, self.clock.now(), event, caller.person, None, **details)

        await self.database.write(change, caller.scope())

    def schedule(
        self, post: Callable[[list[Entry], ServerSettings, float], Awaitable[int]]
    ) -> Schedule[Log]:
        """`post` takes entries, the settings and the time, and returns how many it has posted."""

        async def serve(log: Log, _: Downtime) -> None:
            if entries := await self.database.read(log_entries.oldest, log, _ENTRIES_AT_ONCE):
                waiting, settings = list(entries.values()), await self.settings(log.server_id)
                posted = await post(waiting, settings, self.clock.now())
                await self._finish(log, list(entries)[:posted], waiting[0].at)

        return Schedule(log_entries.due, serve)

    async def _finish(self, log: Log, posted_ids: list[int], waiting_since: float) -> None:
        def change(unit: ExclusiveUnitOfWork) -> None:
            now, channel_id = self.clock.now(), server_settings.get(unit, log.server_id).log_channel
            if posted_ids:
                unit.execute(log_entries.remove, posted_ids)
                unit.execute(log_entries.postpone, log, now + _PAUSE_SECONDS)
            elif channel_id and channel_id != log.channel_id:
                successor = Log(log.server_id, channel_id)
                unit.execute(log_entries.move, log, successor)
                unit.execute(log_entries.postpone, successor, now)
            else:  # The tries thin out, since Discord bans an address for too many refused calls.
                pause = min(max((now - waiting_since) / 10, _FIRST_RETRY_SECONDS), HOUR)
                unit.execute(log_entries.postpone, log, now + pause)

        await self.database.write_exclusively(change, Scope((log.server_id,)))


def _who(person: Person | None) -> tuple[int | None, str]:
    return (person.id, one_line(person.name, LONGEST_NAME)) if person else (None, "")
