"""A database as version 1.1 wrote it, with rows in each table. The dump is never made again.

It holds format 2 of a table, of settings and of statistics.
"""

import pytest

from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.features.coach.service.tips import Tips
from bot.features.fairness.service import Proofs
from bot.features.stats.service import Statistics
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.tournaments import Tournaments
from bot.features.training.service.challenge import Challenges
from bot.features.training.service.practice import Practice
from domain import Move, chips
from domain.economy.rewards import Offer
from domain.stats.milestones import Milestone
from domain.table.proof import Gaps, check
from storage import milestones
from storage.history import all_seats
from storage.tables import TOURNAMENT, TableId
from tests.storage.dumps import later, load_dump, on_the_engine_under_test
from tests.support.players import ALICE, BOB, SERVER, by, worth
from tests.support.stacking import stack_table

TOURNAMENT_ID = 1152921504606846985


@pytest.fixture
async def database_url(tmp_path):
    async with on_the_engine_under_test(load_dump("database-0010.sql", tmp_path)) as url:
        yield url


async def finish(casino, table_id, *moves):
    view = await casino[Tables].look(table_id)
    for move in moves:
        view, *_ = await casino[Tables].play(later(BOB), table_id, view.id, move)
    return view.game.seats[0].net


async def test_its_shared_private_and_tournament_hands_are_played_to_the_end(casino):
    assert await finish(casino, TableId(SERVER, 3), Move.DOUBLE, Move.STAND) == chips(300)
    assert await finish(casino, by(BOB, 4).private_table, Move.STAND) == chips(50)
    entrants_table = TableId(SERVER, TOURNAMENT_ID, BOB.id, TOURNAMENT)
    assert await finish(casino, entrants_table, Move.STAND) == chips(200)
    await casino[Tournaments].end(later(ALICE))
    assert await worth(casino, BOB) == chips(1450)


async def test_a_hand_from_before_side_bets_ends_with_none_and_the_next_may_have_one(casino):
    table_id = by(BOB, 4).private_table
    await finish(casino, table_id, Move.STAND)
    seats = await casino.database.read(lambda connection: list(all_seats(connection, SERVER)))
    assert len(seats) > 1 and {(seat.side, seat.side_net) for seat in seats} == {(0, 0)}
    await stack_table(casino, table_id, "10 10 10 9")
    placed = await casino[Tables].bet_by_press(later(BOB), table_id, "20", None, side="5")
    assert placed.bets == (chips(20), chips(5))


async def test_its_settings_and_records_hold(casino):
    settings = await casino.settings(SERVER)
    assert (settings.language, str(settings.timezone)) == ("de", "Europe/Berlin")
    assert (settings.top_up, settings.rewards.offers) == (chips(50), (Offer(20, chips(10), 0),))
    stats = (await casino[Statistics].page(SERVER, ALICE.id)).graded
    assert (stats.results.net, stats.decisions, stats.right_in_a_row) == (chips(100), 1, 1)
    own = await casino.database.read(milestones.ref(SERVER, ALICE.id).read)
    assert own.reached == [Milestone.PERFECT_CHALLENGE]
    assert (await casino[Challenges].resume(later(ALICE))).marks == [True] * 10
    assert (await casino[Practice].deal(later(ALICE))).number == 1
    assert await casino[Tips].are_off(ALICE.id)
    assert [check(proof) for proof in await casino[Proofs].with_all_proofs(list)] == [
        Gaps(rounds=0, cards=0)
    ]
    with pytest.raises(Refused, match="You are banned"):
        await casino[Tables].bet(later(Person(15, "Banned")))
