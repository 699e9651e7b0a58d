"""`restore`, and what each command does with a file that it may only read."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting.opening import open_casino
from tests.support.command_line import COMMAND, blackjack

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "hosting" / "release-1.0" / "database.sql"
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0


def edit(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def unprivileged(*arguments, file, program=COMMAND):
    """Run a command in a process to which permissions apply, even if the tests run as root."""
    drop = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if IS_ROOT else []
    env = os.environ | {"DATABASE_URL": f"sqlite:///{file}"}
    command = [*drop, *program, *arguments]
    result = subprocess.run(command, env=env, input="", capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


@pytest.fixture
def old(tmp_path):
    (tmp_path / "backups").mkdir()
    edit(file := tmp_path / "backups" / "old.db", RELEASED.read_text(encoding="utf-8"))
    return file


def test_the_casino_that_is_replaced_is_kept_and_can_be_restored(old, tmp_path):
    Path("file.csv").write_text("user_id,balance\n123456789012345678,777\n")
    blackjack("import", "file.csv", "--server", "7", "--yes")
    assert "Players: 2" in blackjack("restore", str(old))[1]
    assert "777" not in blackjack("export", "balances")[1]
    (kept,) = tmp_path.glob("casino.db.replaced-*.backup")
    assert "Players: 1" in blackjack("restore", str(kept))[1]
    assert "777" in blackjack("export", "balances")[1]


@pytest.mark.parametrize("state", ["not a database", "cut short", "newer"])
def test_a_file_that_cannot_be_used_is_moved_aside(old, migrated_file, tmp_path, state):
    file = shutil.copy(migrated_file, tmp_path / "casino.db")
    if state == "newer":
        edit(file, "UPDATE alembic_version SET version_num = '9999'")
    else:
        file.write_bytes(file.read_bytes()[:20_000] if state == "cut short" else b"Milk. " * 999)
    before = file.read_bytes()
    status, output = blackjack("restore", str(old))
    assert (status, "The books balance" in output) == (0, True)
    assert [kept.read_bytes() for kept in tmp_path.glob("*.backup")] == [before]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda file: file.write_bytes(b""), "holds no casino"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "malformed"),
        (lambda file: edit(file, "UPDATE accounts SET wallet = wallet + 5"), "fails its audit"),
        (lambda file: edit(file, "UPDATE alembic_version SET version_num = 9"), "newer version"),
    ],
)
def test_a_bad_backup_changes_nothing(old, migrated_file, tmp_path, spoil, cause):
    file = shutil.copy(migrated_file, tmp_path / "casino.db")
    spoil(old)
    status, output = blackjack("restore", str(old))
    assert (status, cause in output, "DATABASE_URL" in output) == (1, True, False)
    assert file.read_bytes() == migrated_file.read_bytes()


def test_a_backup_is_not_restored_onto_itself(old, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{old}")
    assert "names the backup itself" in blackjack("restore", str(old))[1]


def test_a_refused_copy_leaves_the_casino_at_its_target_as_it_was(old, migrated_file, tmp_path):
    shutil.copy(migrated_file, tmp_path / "casino.db")
    before = old.read_bytes()
    status, output = blackjack("copy", f"sqlite:///{old}")
    assert (status, "already holds a casino" in output) == (1, True)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (before, [old])


def test_a_tilde_is_the_home_folder(old, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(old.parent))
    assert "Players: 2" in blackjack("restore", "~/old.db")[1]
    blackjack("backup", "~/new.db")
    assert old.with_name("new.db").exists()


async def test_a_running_bot_is_not_restored_over(old):
    async with open_casino("sqlite:///casino.db", for_bot=True):
        status, output = await asyncio.to_thread(blackjack, "restore", str(old))
    assert (status, "Stop it first" in output) == (1, True)


READS = [("audit",), ("export", "hands"), ("verify",), ("backup", "b.db"), ("copy", "sqlite:///c")]
# Starting a process takes longer than all of these, so they share one.
ALL_READS = f"""
from tests.support.command_line import blackjack

for command in {READS}:
    status, output = blackjack(*command)
    assert status == 0, (command, output)
"""


@pytest.fixture(params=["old", "old, in WAL mode", "current", "current, in WAL mode"])
def backup(old, request):
    if "current" in request.param:
        blackjack("restore", str(old))
        old.unlink()
        blackjack("backup", str(old))
    if "WAL" in request.param:
        edit(old, "PRAGMA journal_mode=WAL")
    return old


def test_reading_a_backup_leaves_it_as_it_was(backup, monkeypatch):
    backup.chmod(0o644)
    before = backup.read_bytes(), backup.stat().st_mode
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{backup}")
    assert [blackjack(*command)[0] for command in READS] == [0] * len(READS)
    assert (backup.read_bytes(), backup.stat().st_mode) == before
    assert {file.name for file in backup.parent.iterdir()} <= {"old.db", "old.db.lock"}


@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's permissions.")
@pytest.mark.parametrize("backup", ["old", "current, in WAL mode"], indirect=True)
def test_a_read_only_backup_can_be_read_and_restored_but_not_played(backup):
    backup.chmod(0o400)
    backup.parent.chmod(0o500)
    status, output = unprivileged(file=backup, program=[sys.executable, "-c", ALL_READS])
    assert status == 0, output
    assert unprivileged("restore", str(backup), file="new.db")[0] == 0
    status, output = unprivileged("play", file=backup)
    assert (status, "may not write" in output) == (1, True)


@pytest.mark.skipif(not IS_ROOT, reason="Only root can give a file away.")
def test_a_writable_file_of_another_owner_is_used_with_a_warning(migrated_file):
    file = shutil.copy(migrated_file, Path("theirs.db"))
    os.chown(file, 12345, 12345)
    file.chmod(0o666)
    status, output = unprivileged("play", "--bet", "10", file=file)
    assert (status, "belongs to another user" in output) == (0, True)
