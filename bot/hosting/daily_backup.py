"""One backup a day, of which the last seven are kept."""

import asyncio
import logging
import shutil
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from bot.core.clock import Clock
from bot.core.workers import Workers
from domain.economy.accounts import HOUR
from storage.db.backup import DRAFT_SUFFIX
from storage.db.database import back_up
from storage.db.errors import DatabaseProblem

log = logging.getLogger(__name__)

BACKUPS_KEPT = 7


class DailyBackup:
    """The files themselves say when a backup is due, so nothing else is stored."""

    def __init__(self, address: str, place: str, folder: Path, clock: Clock) -> None:
        self._address = address
        self._folder = folder
        self._clock = clock
        # A bot that was pointed at the wrong database must not prune the right one's backups.
        self._suffix = f"-{sha256(place.encode()).hexdigest()[:6]}.db"

    async def run(self) -> None:
        while True:
            try:
                await self.take_if_due()
            except (DatabaseProblem, OSError) as problem:
                log.error(
                    "The daily backup to %s failed, and is tried again in an hour. Check "
                    "BACKUP_FOLDER and its free space. The cause: %s",
                    self._folder,
                    problem,
                )
            await self._clock.sleep(HOUR)

    async def take_if_due(self) -> None:
        today = datetime.fromtimestamp(self._clock.now(), UTC)
        target = self._folder / f"daily-{today:%Y-%m-%d}{self._suffix}"
        if target.exists():
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        ours = f"daily-????-??-??{self._suffix}"
        for abandoned in self._folder.glob(f"{ours}.*{DRAFT_SUFFIX}"):
            await asyncio.to_thread(shutil.rmtree, abandoned)
        # Copying from PostgreSQL passes each row through Python, which would hold up presses.
        worker = Workers(niceness=10)
        try:
            await asyncio.wrap_future(worker.submit(_back_up, self._address, target))
        finally:
            worker.shutdown(wait=False, cancel_futures=True)
        log.info("Saved the daily backup: %s", target)
        earlier = sorted(set(self._folder.glob(ours)) - {target}, reverse=True)
        for old in earlier[BACKUPS_KEPT - 1 :]:
            await asyncio.to_thread(old.unlink)


def _back_up(address: str, target: Path) -> None:
    asyncio.run(back_up(address, target))
