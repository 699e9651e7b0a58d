"""Opening, migrating and copying."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.hosting.opening import open_casino
from domain import Move, chips
from storage import schema
from storage.db import upgrade
from storage.db.database import open_database
from storage.db.engines import WAL_BYTES_KEPT
from storage.db.errors import DatabaseProblem
from tests.support.players import deal, play, worth

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "9999", "{}"
def upgrade():
    op.execute("CREATE TABLE novelties (id INTEGER)")
    {}
"""


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(last_line="pass"):
        scripts = shutil.copytree(upgrade.SCRIPTS, tmp_path / "migrations")
        text = NEXT_MIGRATION.format(upgrade.revisions()[-1], last_line)
        (scripts / "versions" / "9999_novelties.py").write_text(text)
        monkeypatch.setattr(upgrade, "SCRIPTS", scripts)

    return add


async def test_the_migrations_build_the_schema(casino):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)

    assert await casino.database.read(differences) == []


async def test_a_copy_is_taken_before_a_migration(casino, database_url, add_migration, tmp_path):
    view = await deal(casino, "10 10 10 9")
    add_migration()

    async with open_database(database_url) as database:
        assert await database.read(upgrade.stored_revision) == "9999"

    (copy,) = tmp_path.rglob("*.backup")
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT * FROM alembic_version").fetchall() != [("9999",)]
    async with open_casino(f"sqlite:///{copy}") as restored:
        await play(restored, view, Move.STAND)
        assert await worth(restored) == chips(1100)


async def test_a_migration_that_fails_changes_nothing(casino, database_url, add_migration):
    add_migration('op.execute("nonsense")')
    with pytest.raises(DatabaseProblem):
        async with open_database(database_url):
            pass
    with pytest.raises(DatabaseProblem, match="novelties"):
        await casino.database.read(lambda c: c.exec_driver_sql("SELECT * FROM novelties"))


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "CREATE TABLE alembic_version AS SELECT '9999' AS version_num",
            "newer version",
        ),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_change_is_refused_untouched(tmp_path, script, cause):
    file = tmp_path / "other.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    before = file.read_bytes()
    with pytest.raises(DatabaseProblem, match=cause):
        async with open_database(f"sqlite:///{file}"):
            pass
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("casino.db", "not a URL"),
        ("sqlite://casino.db", "names no file"),
        ("sqlite:///:memory:", "names no file"),
        ("mysql://user:secret@host/casino", "not supported"),
        ("sqlite:///.", "not a file that can be read"),
        ("sqlite:///notes.txt", "not a database"),
        ("sqlite:///notes.txt/casino.db", "Check DATABASE_URL"),
    ],
)
async def test_an_address_that_cannot_be_used_is_explained(tmp_path, address, cause):
    (tmp_path / "notes.txt").write_text("Buy milk. " * 100)
    with pytest.raises(DatabaseProblem, match=cause) as caught:
        async with open_database(address):
            pass
    assert "secret" not in str(caught.value)


async def test_each_commit_is_synced_to_a_write_ahead_log(tmp_path):
    def pragmas(connection):
        names = ("journal_mode", "synchronous", "fullfsync")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    async with open_database(f"sqlite:///{tmp_path}/new folder/casino.db") as database:
        assert await database.read(pragmas) == ["wal", 2, 1]


async def test_the_write_ahead_log_shrinks_after_a_long_read_has_made_it_grow(tmp_path):
    file, log = tmp_path / "casino.db", tmp_path / "casino.db-wal"
    async with open_casino(f"sqlite:///{file}") as casino:
        with closing(sqlite3.connect(file)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM notes").fetchall()
            for letter in "abcde":
                await casino.remember("filler", letter * 4_000_000)
        assert log.stat().st_size > 2 * WAL_BYTES_KEPT
        for letter in "abc":
            await casino.remember("small", letter)
        assert log.stat().st_size <= WAL_BYTES_KEPT


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_only_its_owner_can_read_the_file_or_a_backup(tmp_path):
    async with open_casino(f"sqlite:///{tmp_path}/casino.db") as casino:
        await deal(casino, "10 10 10 9")
        await casino.database.backup(tmp_path / "casino.db.copy")
        modes = [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("casino.db*")]
    assert modes == [0o600] * 4
