import asyncio
from unittest.mock import patch

import pytest
from sqlalchemy import event

from bot.core.accounts import open_account
from domain import chips
from domain.errors import NotEnoughChips
from storage import accounts, ledger, schema
from storage.db.errors import DatabaseProblem
from storage.db.writer import Scope
from storage.ledger import Kind
from tests.support.players import ALICE, SERVER, worth


def adjust(casino, *amounts, then=lambda unit: None):
    def change(unit):
        account = open_account(unit, SERVER, ALICE)
        for amount in amounts:
            ledger.transfer(unit, account, chips(amount), Kind.GRANT)
        then(unit)

    return casino.database.write(change, Scope((SERVER,)))


async def test_changes_that_wait_together_share_a_commit(casino):
    commits = []
    event.listen(casino.database.writer.engine, "commit", commits.append)
    await asyncio.gather(*(adjust(casino, 1) for _ in range(100)))
    assert len(commits) == 1
    assert await worth(casino) == chips(1100)


async def test_a_refused_change_leaves_nothing_and_spares_its_neighbours(casino):
    changes = (adjust(casino, 1), adjust(casino, 500, -5000), adjust(casino, 2))
    first, refused, last = await asyncio.gather(*changes, return_exceptions=True)
    assert (first, type(refused), last) == (None, NotEnoughChips, None)
    assert await worth(casino) == chips(1003)


async def test_a_row_that_the_database_rejects_fails_only_its_own_change(casino):
    def overdraw(unit):
        accounts.get(unit, SERVER, ALICE.id).staked = -1

    changes = (adjust(casino, 1), adjust(casino, 2), adjust(casino, 500, then=overdraw))
    *others, rejected = await asyncio.gather(*changes, return_exceptions=True)
    assert others == [None, None]
    assert isinstance(rejected, DatabaseProblem)
    assert await worth(casino) == chips(1003)


async def test_a_failed_statement_does_not_show_its_values(casino):
    def bad_row(unit):
        for _ in range(2):
            unit.append(schema.servers, {"server_id": 5, "house": "a live seed"})

    with pytest.raises(DatabaseProblem) as caught:
        await adjust(casino, then=bad_row)
    assert "a live seed" not in f"{caught.value} {caught.value.__cause__}"


async def test_a_caller_who_stops_waiting_stops_nobody_else(casino):
    impatient, patient = (asyncio.ensure_future(adjust(casino, 1)) for _ in range(2))
    await asyncio.sleep(0)
    impatient.cancel()
    await patient
    assert await worth(casino) == chips(1002)


async def test_each_change_in_a_failed_commit_is_reported_as_failed_and_not_tried_again(casino):
    await adjust(casino, 1)
    dialect = casino.database.writer.engine.dialect
    failure = dialect.loaded_dbapi.DatabaseError("the disk is full")
    with patch.object(dialect, "do_commit", side_effect=failure) as commit:
        changes = (adjust(casino, 10), adjust(casino, 20))
        results = await asyncio.gather(*changes, return_exceptions=True)
    assert commit.call_count == 1
    assert [type(result) for result in results] == [DatabaseProblem] * 2
    assert await worth(casino) == chips(1001)
