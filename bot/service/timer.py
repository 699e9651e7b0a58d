"""The one task that serves each table's deadline."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.service.tables import Tables
from domain.economy.accounts import HOUR
from domain.table.table import TableId
from domain.table.view import RoundView
from storage import cleanup, lookups
from storage.db.batch import Scope
from storage.db.errors import DatabaseProblem
from storage.shards import Shards

log = logging.getLogger(__name__)

_BEAT_SECONDS = 1
_TABLES_AT_ONCE = 50  # presses share their transactions
_DOWNTIME_SECONDS = 15  # a longer gap between beats means that no player could have acted
_QUARANTINE_SECONDS = 300
_CLEANUP_SECONDS = HOUR / 12


class Timer:
    """It serves a shard only while that is connected: until then its players cannot act."""

    def __init__(self, tables: Tables, show: Callable[[list[RoundView]], Awaitable[None]]) -> None:
        self._tables = tables
        self._database = tables.database
        self._clock = tables.clock
        self._show = show
        self._shard_count = 1
        self._awake_since: dict[int, float] = {}
        self._quarantined: dict[TableId, float] = {}
        self._cleaned_at = self._latest = self.beat_at = self._clock.now()

    def connected(self, shard_id: int, shard_count: int) -> None:
        self._shard_count = shard_count
        self._awake_since.setdefault(shard_id, self._clock.now())

    def disconnected(self, shard_id: int) -> None:
        self._awake_since.pop(shard_id, None)

    @property
    def shards_connected(self) -> int:
        return len(self._awake_since)

    async def run(self) -> None:
        while True:
            await self._clock.sleep(_BEAT_SECONDS)
            try:
                await self.beat()
            except DatabaseProblem as problem:
                log.error("Deadlines must wait for the database: %s", problem)
            except Exception:
                log.exception("The timer missed a beat")

    async def beat(self) -> None:
        now = self._clock.now()
        self._latest = max(self._latest, now, *self._awake_since.values())
        if now < self._latest or now - self.beat_at > _DOWNTIME_SECONDS:
            self._awake_since = dict.fromkeys(self._awake_since, now)
        if now < self._latest - _DOWNTIME_SECONDS and self._awake_since:
            # The clock was set back, so any deadline may now lie too far ahead.
            await self._tick(await self._database.read(lookups.tables_with_deadlines, self._shards))
            self._latest = now
        while self._awake_since and await self._tick_due(now) == _TABLES_AT_ONCE:
            self.beat_at = self._clock.now()
        if abs(now - self._cleaned_at) >= _CLEANUP_SECONDS:
            await self._clean_up(now)
        self.beat_at = self._clock.now()

    @property
    def _shards(self) -> Shards:
        return Shards(self._shard_count, tuple(self._awake_since))

    async def _tick_due(self, now: float) -> int:
        held = self._quarantined = {
            key: at for key, at in self._quarantined.items() if abs(now - at) < _QUARANTINE_SECONDS
        }
        limit = _TABLES_AT_ONCE + len(held)
        due = await self._database.read(lookups.tables_due, now, self._shards, limit)
        keys = [key for key in due if key not in held][:_TABLES_AT_ONCE]
        await self._tick(keys)
        return len(keys)

    async def _tick(self, keys: list[TableId]) -> None:
        for start in range(0, len(keys), _TABLES_AT_ONCE):
            await asyncio.gather(*map(self._tick_one, keys[start : start + _TABLES_AT_ONCE]))

    async def _tick_one(self, key: TableId) -> None:
        try:
            await self._show(await self._tables.tick(key, self._awake_for(key)))
        except DatabaseProblem:
            raise
        except Exception:
            log.exception("Table %s is set aside for now", key)
            self._quarantined[key] = self._clock.now()

    def _awake_for(self, key: TableId) -> float:
        shard_id = (key.server_id >> 22) % self._shard_count
        return self._awake_since.get(shard_id, self._clock.now())

    async def _clean_up(self, now: float) -> None:
        self._cleaned_at = now
        more = await self._database.write(
            lambda unit: cleanup.clean_up(unit.written(), now), Scope(exclusive=True)
        )
        if more:
            self._cleaned_at = 0
