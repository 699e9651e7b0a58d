"""A casino that starts from a backup deals no new round from a seed that the backup held."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.features.economy.service.economy import Economy
from bot.features.tables.service.tables import Tables
from bot.hosting.opening import open_casino
from bot.hosting.service import Hosting
from domain import Move
from domain.views import Phase
from storage import schema, tables
from storage.db import backup, upgrade
from storage.db.database import back_up
from storage.tables import TableId
from tests.cli.test_backup import blackjack
from tests.conftest import POSTGRES, new_postgres_database
from tests.features.tournaments.test_service import start
from tests.support.players import ALICE, BOB, SERVER, by, play

RELEASED = Path(__file__).parent / "release-1.0" / "database.sql"
CHANNELS = (1, 2)


async def finish(casino, view, person):
    while view.phase is not Phase.OVER:
        move = Move.NO_INSURANCE if view.phase is Phase.INSURANCE else Move.STAND
        view = await play(casino, view, move, person)


async def seeds_in(casino):
    def read(connection):
        stored = [tables.read(connection, id).table for id in tables.ids(connection)]
        shoes = [table.shoe.seed for table in stored if table.shoe]
        return {*shoes, *(table.next_seed for table in stored)} - {b""}

    return await casino.database.read(read)


@pytest.fixture
async def held(database_url, monkeypatch):
    """Alice is between rounds and Bob is in one. This is the set of their tables' seeds."""
    monkeypatch.setenv("DATABASE_URL", database_url)
    async with open_casino(database_url) as casino:
        await finish(casino, (await casino[Tables].bet(by(ALICE, 1), "10")).round, ALICE)
        while (await casino[Tables].bet(by(BOB, 2), "10")).round.phase is Phase.OVER:
            pass
        seeds = await seeds_in(casino)
    assert len(seeds) == 4
    return seeds


async def assert_plays_on_with_new_seeds(url, held):
    async with open_casino(url, create=False) as casino:
        await finish(casino, await casino[Tables].look(TableId(SERVER, 2)), BOB)
        assert not await seeds_in(casino) & held
        for person, channel in zip((ALICE, BOB), CHANNELS, strict=True):
            await casino[Tables].bet(by(person, channel), "10")
        fresh = await seeds_in(casino)
        assert (len(fresh), fresh & held) == (4, set())
        assert (await casino.audit()).faults == []
        return fresh


async def run(*arguments):
    status, output = await asyncio.to_thread(blackjack, *arguments)
    assert status == 0, output
    return output


async def test_a_restored_tournament_goes_on_with_new_seeds(database_url, tmp_path):
    async with open_casino(database_url) as casino:
        game = await start(casino, ALICE)
        await finish(casino, (await game.deal(ALICE, "")).round, ALICE)
        held = await seeds_in(casino)
    await back_up(database_url, file := tmp_path / "backup.db")
    async with open_casino(f"sqlite:///{file}") as game.casino:
        assert held and not await seeds_in(game.casino)
        assert (await game.enter(ALICE)).standing.entrant.hands == 1
        assert (await game.casino.audit()).faults == []


async def test_a_restart_an_audit_and_a_backup_keep_the_seeds(database_url, held):
    await run("audit")
    await run("backup", "copy.db")
    async with open_casino(database_url) as casino:
        assert await seeds_in(casino) == held


async def test_pointing_at_a_backup(held):
    await run("backup", "copy.db")
    await assert_plays_on_with_new_seeds("sqlite:///copy.db", held)


async def test_one_backup_restored_twice_gives_new_seeds_each_time(database_url, held):
    await run("backup", "copy.db")
    for _ in range(2):
        assert "Players: 2" in await run("restore", "copy.db")
        held |= await assert_plays_on_with_new_seeds(database_url, held)
    assert "Each card follows from its sealed seed" in await run("verify")


async def test_a_copy_of_a_backup_into_a_database_that_was_opened_before(held, monkeypatch):
    await run("backup", "copy.db")
    async with open_casino("sqlite:///new.db"):
        monkeypatch.setenv("DATABASE_URL", "sqlite:///copy.db")
    await run("copy", "sqlite:///new.db")
    await assert_plays_on_with_new_seeds("sqlite:///new.db", held)


@pytest.mark.skipif(bool(POSTGRES), reason="It copies files.")
async def test_a_backup_written_over_the_live_file(database_url, held):
    await back_up(database_url, Path("copy.db"))
    shutil.copyfile("copy.db", "casino.db")
    await assert_plays_on_with_new_seeds(database_url, held)


@pytest.mark.skipif(bool(POSTGRES), reason="It copies files.")
async def test_a_copy_of_the_whole_folder(held, tmp_path, tmp_path_factory):
    folder = shutil.copytree(tmp_path, tmp_path_factory.mktemp("other") / "bots")
    await assert_plays_on_with_new_seeds(f"sqlite:///{folder}/casino.db", held)


@pytest.mark.skipif(not POSTGRES, reason="It needs PostgreSQL.")
async def test_a_copy_that_postgres_made(database_url, held):
    import asyncpg

    async with new_postgres_database() as url:
        original, copy = (each.rpartition("/")[2] for each in (database_url, url))
        admin = await asyncpg.connect(POSTGRES)
        await admin.execute(f"DROP DATABASE {copy}")
        await admin.execute(f"CREATE DATABASE {copy} TEMPLATE {original}")
        await admin.close()
        await assert_plays_on_with_new_seeds(url, held)


async def test_a_restore_that_dies_among_the_rows_changes_nothing(database_url, held, monkeypatch):
    def all_rows(connection):
        return [connection.execute(select(each)).all() for each in schema.metadata.sorted_tables]

    def copy_and_die(*arguments):
        copy_rows(*arguments)
        raise RuntimeError("killed")

    await run("backup", "copy.db")
    async with open_casino(database_url) as casino:
        await casino[Economy].daily(by(ALICE))
        before, copy_rows = await casino.database.read(all_rows), backup._copy_rows
        with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="killed"):
            patch.setattr(backup, "holds_rows", lambda _: False)
            patch.setattr(backup, "_copy_rows", copy_and_die)
            await run("restore", "copy.db")
        assert await casino.database.read(all_rows) == before


@pytest.mark.parametrize("tables_done", [0, 1, 2])
async def test_a_restore_that_dies_among_the_tables_is_finished_by_the_next_start(
    database_url, held, monkeypatch, tables_done
):
    async def abandon_some_and_die(hosting):
        for channel in CHANNELS[:tables_done]:
            await hosting._abandon_seeds(TableId(SERVER, channel))
        raise RuntimeError("killed")

    await run("backup", "copy.db")
    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="killed"):
        patch.setattr(Hosting, "abandon_seeds_of_a_copy", abandon_some_and_die)
        await run("restore", "copy.db")
    await assert_plays_on_with_new_seeds(database_url, held)


async def test_a_damaged_table_does_not_keep_the_others_from_new_seeds(held):
    await run("backup", "copy.db")
    with closing(sqlite3.connect("copy.db")) as connection, connection:
        connection.execute("UPDATE tables SET snapshot = substr(snapshot, 1, 50) WHERE staked > 0")
    async with open_casino("sqlite:///copy.db") as casino:
        table = (await casino.database.read(tables.read, TableId(SERVER, 1))).table
    assert (table.shoe, table.next_seed) == (None, b"")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])  # Version 1.0 set WAL even in an audit.
@pytest.mark.parametrize("way", ["restore", "in place", "the copy before migrating"])
async def test_a_backup_of_version_1_0(database_url, monkeypatch, tmp_path, journal, way):
    with closing(sqlite3.connect("old.db")) as connection:
        # The sample's shoes are stacked, so they are given seeds here.
        script = RELEASED.read_text(encoding="utf-8").replace('seed":""', f'seed":"{"ab" * 32}"')
        connection.executescript(script)
        connection.execute(f"PRAGMA journal_mode={journal}")
    url = "sqlite:///old.db"
    if way == "restore":
        monkeypatch.setenv("DATABASE_URL", url := database_url)
        await run("restore", "old.db")
    elif way == "the copy before migrating":
        async with open_casino(url):
            url = f"sqlite:///{next(tmp_path.glob('old.db.0001-*.backup'))}"

    async with open_casino(url) as casino:
        read = casino.database.read
        stored = [(await read(tables.read, id)).table for id in await read(tables.ids)]
        assert await read(upgrade.stored_revision) == upgrade.revisions()[-1]
        assert (await casino.audit()).faults == []
    assert [table.next_seed for table in stored] == [b"", b""]
    assert [table.shoe.is_abandoned for table in stored if table.shoe] == [True]
