"""`backup`, `restore` and `copy` carry each row of each table."""

from bot.features.moderation.service import Moderation
from bot.hosting.opening import read_casino
from tests.hosting.test_restoring import run
from tests.support.full_casino import BANNED, all_rows, fill_each_table
from tests.support.players import BOB, by


async def rows_at(url):
    async with read_casino(url) as casino:
        return await casino.database.read(all_rows)


async def test_no_row_is_lost(casino, database_url, monkeypatch):
    await fill_each_table(casino)
    before = await rows_at(database_url)
    monkeypatch.setenv("DATABASE_URL", database_url)

    await run("backup", "backup.db")
    await run("copy", "sqlite:///copy.db")
    assert await rows_at("sqlite:///backup.db") == before
    assert await rows_at("sqlite:///copy.db") == before

    await casino[Moderation].unban(by(BOB), BANNED)
    await run("restore", "copy.db")
    assert await rows_at(database_url) == before
    await casino[Moderation].unban(by(BOB), BANNED)  # The log's next id must be a free one.
