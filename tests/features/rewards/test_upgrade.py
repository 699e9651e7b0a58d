"""In the database of version 1.1, Alice has paid 10 chips for a role that she has yet to get."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.economy.service.statements import Statements
from bot.features.rewards.service.role_grants import CallResult, RoleGrants
from domain import chips
from domain.economy.rewards import Title
from storage import accounts, awards, role_grants
from storage.awards import AwardId
from storage.role_grants import GrantId, GrantStage
from tests.storage.dumps import load_dump, on_the_engine_under_test
from tests.support.players import ALICE, SERVER

GRANT = GrantId(ALICE.id, SERVER, 20)


def gain(kind):
    """Return the SQL with which version 1.1 would have given Alice 4 chips."""
    return f"""
        INSERT INTO transfers (server_id, user_id, at, source, target, amount, kind)
        VALUES ({SERVER}, {ALICE.id}, 1767225601, 'house', 'wallet', 40, '{kind}');
        UPDATE accounts SET wallet = wallet + 40, worth = worth + 40 WHERE user_id = {ALICE.id};
    """


NEW_SEASON = f"""
    UPDATE servers SET house = replace(house, '"season":1', '"season":2');
    INSERT INTO awards VALUES ({SERVER}, 'season', 1, 1767225601, 0);
    {gain("season")}
"""


@pytest.fixture
async def database_url(tmp_path, since):
    url = load_dump("database-0010.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript(since)
    async with on_the_engine_under_test(url) as url:
        yield url


class Answering:
    def __init__(self, answer):
        self._answer = answer

    async def give(self, _grant_id):
        return self._answer


@pytest.mark.parametrize("answer", [CallResult.DONE, CallResult.REFUSED])
@pytest.mark.parametrize(
    ("since", "owed"),
    [
        pytest.param("", 10, id="nothing"),
        pytest.param("UPDATE role_grants SET price = 30", 3, id="reset"),
        pytest.param(gain("top-up"), 6, id="top-up"),
        pytest.param(gain("import"), 0, id="import"),
        pytest.param(NEW_SEASON, 0, id="season"),
    ],
)
async def test_it_ends_with_the_role_or_with_what_was_owed(casino, owed, answer):
    read = casino.database.read
    assert (await casino.audit()).faults == []
    before = await read(accounts.ref(SERVER, ALICE.id).read)
    await casino[RoleGrants].give_now(GRANT, Answering(answer))
    after = await read(accounts.ref(SERVER, ALICE.id).read)
    is_given = answer is CallResult.DONE
    assert before.staked - after.staked == chips(owed)
    assert after.wallet - before.wallet == (0 if is_given else chips(owed))
    grant = await read(role_grants.ref(GRANT).read)
    assert grant.stage is (GrantStage.HELD if is_given else GrantStage.ENDED)
    assert (await casino[Statements].page(SERVER, ALICE.id)).changes[-1].worth == chips(1000)


@pytest.mark.parametrize("since", [NEW_SEASON], ids=["season"])
async def test_a_season_that_waits_for_its_champion_is_judged_up_to_its_end(casino):
    award = await casino.database.read(awards.ref(AwardId(SERVER, Title.SEASON)).read)
    assert award.last_transfer == (await casino.audit()).transfers - 1
