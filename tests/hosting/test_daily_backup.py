import asyncio
import os
from pathlib import Path

import pytest

from bot.hosting.daily_backup import DailyBackup
from bot.hosting.opening import read_casino
from bot.hosting.service import Hosting
from domain.economy.accounts import DAY, HOUR
from storage.db import files
from tests.support.loopback.waiting import until
from tests.support.players import deal

FOLDER = Path("backups")


@pytest.fixture
def daily(casino, database_url, clock):
    return DailyBackup(database_url, casino.database.place, FOLDER.absolute(), clock)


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
