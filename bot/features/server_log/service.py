"""Posting each stored entry, and trying again until it is posted."""

from collections.abc import Awaitable, Callable

from bot.core.service import Service
from bot.core.timer import Schedule
from domain.economy.accounts import HOUR
from domain.economy.server_settings import ServerSettings
from domain.table.round import Downtime
from storage import log_entries, server_settings
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.db.writer import Scope
from storage.log_entries import Entry, Log

_ENTRIES_AT_ONCE = 100  # This is more than one message holds.
_PAUSE_SECONDS = 2
_FIRST_RETRY_SECONDS = 10


class ServerLog(Service):
    def schedule(
        self, post: Callable[[list[Entry], ServerSettings, float], Awaitable[int]]
    ) -> Schedule[Log]:
        """`post` takes entries, the settings and the time, and returns how many it has posted."""

        async def serve(log: Log, _: Downtime) -> None:
            if entries := await self.database.read(log_entries.oldest, log, _ENTRIES_AT_ONCE):
                waiting = list(entries.values())
                settings = await self.casino.settings(log.server_id)
                posted = await post(waiting, settings, self.clock.now())
                await self._finish(log, list(entries)[:posted], waiting[0].at)

        return Schedule(log_entries.due, serve)

    async def _finish(self, log: Log, posted_ids: list[int], waiting_since: float) -> None:
        def change(unit: ExclusiveUnitOfWork) -> None:
            now, channel_id = unit.now, server_settings.get(unit, log.server_id).log_channel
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
