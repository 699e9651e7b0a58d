import asyncio

import pytest
from sqlalchemy import func
from typer.testing import CliRunner

from bot.cli.app import app
from bot.features.coach.service.coach import Coach
from bot.features.stats.service import Statistics
from bot.hosting.opening import open_casino
from domain import Move
from storage import formats
from storage.db.errors import WrongDatabase
from storage.shards import Shards
from tests.support.players import ALICE, SERVER, by, deal, play
from tests.support.settings import set_settings

FORMATS = [formats.TABLE, formats.SETTINGS, formats.PLAYER_STATS]


@pytest.fixture(autouse=True)
async def one_of_each(casino):
    await set_settings(casino, by(ALICE), currency="coins")
    await play(casino, await deal(casino, "10 10 10 9"), Move.STAND)
    await casino[Coach].grade_waiting(Shards())


async def replace(casino, column, old, new):
    change = column.table.update().values({column: func.replace(column, old, new)})
    await casino.database.write_exclusively(lambda unit: unit.execute(lambda c: c.execute(change)))


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
@pytest.mark.parametrize("newer", ['"format":99,', '"format": 21,'])
async def test_a_newer_format_is_refused_at_the_start_with_status_78(
    casino, database_url, monkeypatch, format, newer
):
    current = f'"format":{format.version},'
    await replace(casino, format.column, current, newer)
    with pytest.raises(WrongDatabase, match=f"newer version .{format.name} format"):
        async with open_casino(database_url):
            pass
    monkeypatch.setenv("DATABASE_URL", database_url)
    assert (await asyncio.to_thread(CliRunner().invoke, app, ["play"])).exit_code == 78
    await replace(casino, format.column, newer, current)


async def test_a_damaged_row_does_not_stop_the_start(casino, database_url):
    await replace(casino, formats.TABLE.column, '{"format"', "damage")
    async with open_casino(database_url) as opened:
        assert "cannot be read" in (await opened.audit()).faults[0]
    await replace(casino, formats.TABLE.column, "damage", '{"format"')


async def test_raising_one_format_leaves_the_others_as_they_are(casino, monkeypatch):
    monkeypatch.setattr(formats, "TABLE", formats.TABLE._replace(version=99))
    page = await casino[Statistics].page(SERVER, ALICE.id)
    assert (page.settings.currency, page.graded.decisions) == ("coins", 1)
