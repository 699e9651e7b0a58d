import asyncio
import os
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.hosting.daily_backup import MOST_BYTES_ON_A_PANEL, DailyBackup
from bot.hosting.opening import read_casino
from bot.hosting.service import Hosting
from domain.economy.accounts import DAY, HOUR
from storage.db import files
from storage.db.engines import size_in_bytes
from storage.db.errors import DatabaseProblem
from tests.support.loopback.waiting import until
from tests.support.players import deal

FOLDER = Path("backups")


@pytest.fixture
def daily(casino, database_url):
    return DailyBackup(casino, database_url, FOLDER.absolute())


def names():
    return {file.name for file in FOLDER.iterdir()}


async def test_the_last_seven_are_kept_and_no_other_file_is_touched(casino, daily, clock):
    await deal(casino, "10 10 10 9")
    await daily.take_if_due()
    (first,) = FOLDER.iterdir()
    async with read_casino(f"sqlite:///{first}") as copy:
        assert await copy[Hosting].count_players() == 1
    saved_at = first.stat().st_mtime_ns
    await daily.take_if_due()
    assert first.stat().st_mtime_ns == saved_at

    def dated(date):
        return first.name.replace("2026-01-01", date)

    others = {"daily-2020-01-01-000000.db", "blackjack-20200101-000000.db"}
    for name in others | {dated(f"2025-12-2{day}") for day in range(8)}:
        (FOLDER / name).touch()
    (FOLDER / f"{dated('2025-12-30')}.killed.draft").mkdir()
    clock.time += DAY
    await daily.take_if_due()
    kept = [*(f"2025-12-2{day}" for day in range(3, 8)), "2026-01-01", "2026-01-02"]
    assert names() == others | set(map(dated, kept))


async def test_a_backup_does_not_wait_for_the_worker_that_serves_players(casino, daily):
    release = threading.Event()
    busy = asyncio.create_task(casino.queues.files.run(1, release.wait, 60))
    await daily.take_if_due()
    assert len(names()) == 1 and not busy.done()
    release.set()
    await busy


async def test_a_failure_is_logged_and_tried_again_in_an_hour(casino, daily, clock, caplog):
    FOLDER.touch()
    task = asyncio.create_task(daily.run())
    await until(lambda: "Check BACKUP_FOLDER" in caplog.text)
    FOLDER.unlink()
    clock.time += HOUR
    clock.wake()
    await until(lambda: list(FOLDER.glob("*.db")))
    task.cancel()


async def test_a_backup_is_synced_before_it_gets_its_name_and_its_folder_after(casino, monkeypatch):
    target, synced = FOLDER / "copy.db", []
    monkeypatch.setattr(files.os, "fsync", lambda fd: synced.append((os.fstat(fd), names())))
    await casino.database.backup(target)
    assert [(stat.st_ino, "copy.db" in listed) for stat, listed in synced] == [
        (target.stat().st_ino, False),
        (FOLDER.stat().st_ino, True),
    ]


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(free=10**12)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    return disk


def add_earlier(daily, count, size):
    """The files are sparse, so they take no real space."""
    daily._folder.mkdir(parents=True)
    earlier = [daily._folder / f"daily-2025-12-2{day}{daily._suffix}" for day in range(count)]
    for file in earlier:
        file.touch()
        os.truncate(file, size)
    return earlier


async def test_old_backups_give_way_to_leave_half_of_the_space_free(daily, disk):
    earlier, disk.free = add_earlier(daily, 4, 10**8), 10**8
    await daily.take_if_due()
    assert [file.exists() for file in earlier] == [False, False, True, True]
    assert len(names()) == 3


async def test_with_no_room_the_newest_backup_stays_and_none_is_taken(daily, disk):
    earlier, disk.free = add_earlier(daily, 2, 10**7), 0
    with pytest.raises(OSError, match="half of the free space"):
        await daily.take_if_due()
    assert names() == {earlier[-1].name}


@pytest.mark.parametrize(
    ("program", "folder", "kept"),
    [("/home/bot/main.py", None, 3), ("main.py", FOLDER, 6), ("blackjack", None, 6)],
)
async def test_unasked_backups_are_limited_only_for_a_panels_unseen_quota(
    casino, database_url, disk, monkeypatch, program, folder, kept
):
    monkeypatch.setattr("sys.argv", [program])
    daily = DailyBackup(casino, database_url, folder)
    earlier = add_earlier(daily, 6, MOST_BYTES_ON_A_PANEL // 4)
    await daily.take_if_due()
    assert sum(file.exists() for file in earlier) == kept


async def test_a_casino_that_outgrows_unasked_backups_says_what_to_set(
    casino, database_url, disk, monkeypatch
):
    monkeypatch.setattr("sys.argv", ["main.py"])
    daily = DailyBackup(casino, database_url, None)
    add_earlier(daily, 1, MOST_BYTES_ON_A_PANEL)
    with pytest.raises(OSError, match="name a folder in BACKUP_FOLDER"):
        await daily.take_if_due()


async def test_no_copy_is_begun_that_would_fill_the_disk(casino, disk):
    disk.free = await casino.database.read(size_in_bytes) + 1000
    with pytest.raises(DatabaseProblem, match="Make room"):
        await casino.database.backup(FOLDER / "copy.db")
    assert names() == set()
