"""While one server's lock is taken, its changes wait in order and all others go on."""

import asyncio

import pytest

from bot.core.accounts import open_account
from bot.features.economy.service.economy import Economy
from bot.features.tables.service.tables import Tables
from domain import chips
from storage.db import writer
from storage.db.database import open_database
from storage.db.errors import ServerBusy
from storage.db.writer import Scope
from tests.support.loopback.waiting import until
from tests.support.players import ALICE, SERVER, by, worth
from tests.support.postgres_locks import count_waiting

OTHER = 5


@pytest.fixture
async def holder(casino, database_url):
    """Another process, which has locked `SERVER` until it is closed."""
    import asyncpg

    connection = await asyncpg.connect(database_url)
    await connection.execute("SELECT pg_advisory_lock($1)", SERVER)
    yield connection
    await connection.close()


def write(database, change=lambda unit: None, *servers):
    return asyncio.create_task(database.write(change, Scope(servers or (SERVER,))))


async def test_a_busy_server_holds_up_no_other(casino, holder):
    daily = asyncio.create_task(casino[Economy].daily(by(ALICE)))
    both = write(casino.database, lambda unit: None, SERVER, OTHER)
    await casino[Economy].daily(by(ALICE, server=OTHER))
    await casino[Tables].bet(by(ALICE, server=OTHER))
    assert not daily.done() and not both.done()
    await holder.close()
    await asyncio.gather(daily, both)
    assert await worth(casino) == chips(1200)


async def test_changes_keep_their_order_however_they_fall_around_the_unlocking(casino, holder):
    order, changes = [], []
    for number in range(60):
        change = lambda unit, number=number: order.append(number)  # noqa: E731
        if number % 7 == 0:
            changes.append(
                asyncio.create_task(casino.database.write_exclusively(change, Scope((SERVER,))))
            )
        else:
            changes.append(write(casino.database, change))
        await write(casino.database, lambda unit: None, OTHER)
        if number == 30:
            await holder.close()
    await asyncio.gather(*changes)
    assert order == list(range(60))


async def test_a_change_that_waits_too_long_fails_and_is_never_made(casino, holder, monkeypatch):
    monkeypatch.setattr(writer, "BUSY_SECONDS", 0.1)
    with pytest.raises(ServerBusy, match=str(SERVER)):
        await casino[Economy].daily(by(ALICE))
    monkeypatch.undo()
    await holder.close()
    await casino[Economy].daily(by(ALICE))
    assert await worth(casino) == chips(1200)


async def test_only_so_many_changes_wait_for_one_server(casino, holder, monkeypatch):
    monkeypatch.setattr(writer, "_MOST_HELD", 3)
    *admitted, extra = [write(casino.database) for _ in range(4)]
    with pytest.raises(ServerBusy):
        await extra
    await holder.close()
    assert await asyncio.gather(*admitted) == [None] * 3


async def test_closing_the_database_does_not_wait_for_a_busy_server(holder, database_url):
    async with asyncio.timeout(writer.BUSY_SECONDS / 2), open_database(database_url) as database:
        waiting = write(database)
        await write(database, lambda unit: None, OTHER)
    with pytest.raises(ServerBusy):
        await waiting


async def test_a_long_change_to_one_server_holds_up_no_other(casino, holder):
    def long_change(unit):
        """It waits in SQL until the holder is closed."""
        unit.execute(lambda c: c.exec_driver_sql(f"SELECT pg_advisory_xact_lock({SERVER})"))
        open_account(unit, OTHER, ALICE)

    season = asyncio.create_task(casino.database.write_exclusively(long_change, Scope((OTHER,))))
    await until(lambda: count_waiting(holder))
    behind = write(casino.database, lambda unit: open_account(unit, OTHER, ALICE).wallet, OTHER)
    await casino[Economy].daily(by(ALICE, server=OTHER + 1))
    assert not season.done() and not behind.done()
    await holder.close()
    assert await asyncio.gather(season, behind) == [None, chips(1000)]
