"""One backup a day, of which the last seven are kept if there is room."""

import asyncio
import logging
import shutil
import sys
from concurrent.futures import BrokenExecutor
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from bot.core.casino import Casino
from bot.core.worker_process import WorkerProcess
from domain.economy.accounts import HOUR
from storage.db import files
from storage.db.backup import DRAFT_SUFFIX
from storage.db.database import back_up
from storage.db.engines import size_in_bytes
from storage.db.errors import DatabaseProblem

log = logging.getLogger(__name__)

BACKUPS_KEPT = 7
# A hosting panel's quota may be 512 MB while its disk seems huge, so free space alone is no guide.
MOST_BYTES_ON_A_PANEL = 200_000_000
_PANELS_FILE = "main.py"


class DailyBackup:
    """The files themselves say when a backup is due, so nothing else is stored."""

    def __init__(self, casino: Casino, address: str, folder: Path | None) -> None:
        self._address = address
        self._database, self._clock = casino.database, casino.clock
        self._folder = folder or files.beside(casino.database.file) / "backups"
        self._may_have_quota = folder is None and Path(sys.argv[0]).name == _PANELS_FILE
        # A bot that was pointed at the wrong database must not prune the right one's backups.
        self._suffix = f"-{sha256(casino.database.place.encode()).hexdigest()[:6]}.db"

    async def run(self) -> None:
        while True:
            try:
                await self.take_if_due()
            except (DatabaseProblem, OSError, BrokenExecutor) as problem:
                log.error(
                    "The daily backup to %s failed, and is tried again in an hour. Check "
                    "BACKUP_FOLDER and its free space. The cause: %s",
                    self._folder,
                    str(problem) or "It took over an hour.",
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
        earlier = sorted(self._folder.glob(ours), reverse=True)
        await self._make_room(earlier)
        # A large backup takes minutes, so it has a process that nobody waits for.
        worker = WorkerProcess()
        try:
            async with asyncio.timeout(HOUR):
                await asyncio.wrap_future(worker.submit(_back_up, self._address, target))
        finally:
            worker.shutdown(wait=False)
        log.info("Saved the daily backup: %s", target)
        for old in earlier[BACKUPS_KEPT - 1 :]:
            await asyncio.to_thread(old.unlink, missing_ok=True)

    async def _make_room(self, earlier: list[Path]) -> None:
        """Delete the oldest backups until the next one fits. The newest always stays."""
        sizes = [file.stat().st_size for file in earlier]
        needed = await self._database.read(size_in_bytes)
        room = (shutil.disk_usage(self._folder).free + sum(sizes)) // 2
        limit = "half of the free space"
        if self._may_have_quota and room > MOST_BYTES_ON_A_PANEL:
            room, limit = MOST_BYTES_ON_A_PANEL, "until you name a folder in BACKUP_FOLDER"
        while len(sizes) > 1 and needed + sum(sizes) > room:
            sizes.pop()
            await asyncio.to_thread(earlier[len(sizes)].unlink)
        if needed + sum(sizes) > room:
            raise OSError(
                f"Backups would take {(needed + sum(sizes)) / 1e6:,.0f} MB, and may take only "
                f"{room / 1e6:,.0f} MB ({limit})."
            )


def _back_up(address: str, target: Path) -> None:
    asyncio.run(back_up(address, target))
