import pytest
from sqlalchemy import func, select

from storage.schema import accounts, seats
from tests.storage.dumps import load_dump, on_the_engine_under_test


@pytest.fixture(params=["database-0001.sql", "database-0010.sql"])
async def database_url(request, tmp_path):
    async with on_the_engine_under_test(load_dump(request.param, tmp_path)) as url:
        yield url


async def test_an_upgrade_takes_each_players_last_play_from_their_rounds(casino):
    def read(connection):
        who = seats.c["server_id", "user_id"]
        stored = select(*accounts.c["server_id", "user_id", "played_at"])
        return (
            set(connection.execute(stored.where(accounts.c.played_at.is_not(None)))),
            set(connection.execute(select(*who, func.max(seats.c.at)).group_by(*who))),
        )

    stored, last_rounds = await casino.database.read(read)
    assert last_rounds and stored == last_rounds
