"""A database as the first release wrote it. The dump is never made again."""

import sqlite3
from contextlib import closing

import pytest

from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.features.coach.service.coach import Coach
from bot.features.economy.service.economy import Economy
from bot.features.fairness.service import Proofs
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.stats.service import Statistics
from bot.features.tables.service.tables import Tables
from domain import Move, chips
from domain.economy.accounts import DailyClaimed
from domain.table.proof import check
from domain.table.round import Downtime
from storage.shards import Shards
from storage.tables import TableId
from tests.storage.dumps import later, load_dump, on_the_engine_under_test
from tests.support.players import ALICE, BOB, SERVER, by, worth

CAROL = Person(13, "Carol")


@pytest.fixture
def released_url(tmp_path):
    return load_dump("database-0001.sql", tmp_path)


@pytest.fixture
async def database_url(released_url):
    async with on_the_engine_under_test(released_url) as url:
        yield url


async def test_its_split_hand_and_its_waiting_bet_are_played_to_the_end(casino, clock):
    tables, key = casino[Tables], TableId(SERVER, 1)
    view = await tables.look(key)
    assert [hand.cards for hand in view.game.seats[0].hands] == [("8♠", "3♠"), ("8♦",)]
    await tables.play(later(ALICE), key, view.id, Move.DOUBLE)
    _, following = await tables.play(later(ALICE), key, view.id, Move.STAND)
    assert await worth(casino) == chips(1700)

    await tables.posted(key, following.id, 5001)
    clock.time += 10
    await tables.tick(key, Downtime(0))
    (ended,) = await tables.play(later(BOB), key, following.id, Move.STAND)
    assert (ended.game.seats[0].bet, ended.game.seats[0].net) == (chips(50), 0)


async def test_its_settings_records_and_cooldowns_hold(casino, clock):
    settings = await casino.settings(SERVER)
    assert (settings.currency, settings.rules.decks) == ("coins", 1)
    await casino[Coach].grade_waiting(Shards())
    report = (await casino[Statistics].page(SERVER, ALICE.id)).graded
    assert (report.results.net, report.decisions, report.mistakes) == (chips(200), 2, 1)
    board = await casino[Leaderboards].page(SERVER, ALICE.id, BoardQuery())
    assert board.records[ALICE.id] == (2, chips(200))
    (proof,) = await casino[Proofs].with_all_proofs(list)
    assert check(proof) == (1, 0)
    with pytest.raises(DailyClaimed):
        await casino[Economy].daily(later(ALICE))
    with pytest.raises(Refused, match="on a break"):
        await casino[Tables].bet(later(CAROL))
    assert (await casino[Economy].balance(SERVER, CAROL.id)).wallet == chips(600)


class TestOutdatedGrades:
    @pytest.fixture
    def released_url(self, released_url, tmp_path):
        """Bob's statistics say two decisions. Alice's are as 1.1 left them once it had regraded."""
        split_tens = '[[[[10,10],6,["hit","stand","split"],1],"split"]]'
        with closing(sqlite3.connect(tmp_path / "released.db")) as connection, connection:
            change = "UPDATE seats SET decisions = ?, mistakes = ? WHERE user_id = ?"
            connection.execute(change, (split_tens, '[[0,"stand",0.9]]', BOB.id))
            regraded = '{"format":2,"decisions":77,"results":{},"habits":[]}'
            connection.execute(
                "UPDATE reports SET report = ? WHERE user_id = ?", (regraded, ALICE.id)
            )
        return released_url

    async def test_they_are_done_again_even_for_a_player_who_never_returns(self, casino):
        assert (await casino[Statistics].page(SERVER, BOB.id)).graded.decisions == 0

        await casino[Coach].grade_waiting(Shards())

        (seat,) = (await casino[Statistics].history(by(BOB))).seats
        report = (await casino[Statistics].page(SERVER, BOB.id)).graded
        assert (report.results.hands, report.decisions, report.mistakes) == (1, 1, 1)
        assert seat.mistakes[0].cost == report.given_away < 0.2

    async def test_current_grades_stay(self, casino):
        await casino[Coach].grade_waiting(Shards())
        # Only one of her two seats was waiting for its grade.
        assert (await casino[Statistics].page(SERVER, ALICE.id)).graded.decisions == 77 + 1
