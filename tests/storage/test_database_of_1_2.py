"""A database as version 1.2 wrote it, with rows in each table. The dump is never made again.

It holds format 3 of a table and of settings. At the shared table, Bob has lost a side bet of 5, and
now has a flush on one of 10. Carol's bets wait for the next round.
"""

import pytest

from bot.features.economy.service.economy import Economy
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.tournaments import Tournaments
from domain import Move, chips
from domain.economy.accounts import DAY
from domain.table.round import Downtime
from domain.tournament import Stage
from storage import tournaments
from storage.history import all_seats
from storage.tables import TableId
from tests.storage.dumps import later, load_dump, on_the_engine_under_test
from tests.support.players import ALICE, BOB, SERVER, worth

BONUS_ROLE, PINGED_ROLE = 30, 31


@pytest.fixture
async def database_url(tmp_path):
    async with on_the_engine_under_test(load_dump("database-1.2.sql", tmp_path)) as url:
        yield url


async def test_its_side_bet_is_paid_when_the_hand_ends(casino):
    table_id, before = TableId(SERVER, 3), await worth(casino, BOB)
    view = await casino[Tables].look(table_id)
    await casino[Tables].play(later(BOB), table_id, view.id, Move.HIT)
    await casino[Tables].play(later(BOB), table_id, view.id, Move.STAND)
    seats = await casino.database.read(lambda connection: list(all_seats(connection, SERVER)))
    sides = [(seat.side, seat.side_net) for seat in seats if seat.side]
    assert sides == [(chips(5), chips(-5)), (chips(10), chips(50))]
    assert await worth(casino, BOB) == before + chips(100 + 50)


async def test_its_booking_opens_on_time_and_calls_its_role(casino):
    await casino[Tournaments].end(later(ALICE))
    (booking,) = await casino.database.read(tournaments.live, SERVER)
    assert (booking.name, booking.stage, booking.repeat_days) == ("Friday Cup", Stage.SCHEDULED, 7)
    casino.clock.time += DAY - 60
    key = tournaments.TournamentKey(SERVER, booking.id)
    opened, _ = await casino[Tournaments].tick(key, Downtime(0))
    assert opened.stage is not Stage.SCHEDULED
    assert opened.roles_to_call == (PINGED_ROLE,)


async def test_its_bonus_role_adds_to_the_daily_chips(casino):
    paid = await casino[Economy].daily(later(BOB)._replace(role_ids=(BONUS_ROLE,)))
    assert (paid.amount, paid.bonus) == (chips(250), chips(50))
