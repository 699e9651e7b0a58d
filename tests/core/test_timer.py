import json
from unittest.mock import AsyncMock, Mock

import pytest
from sqlalchemy import func, select

from bot.core.refusal import Refused
from bot.core.timer import Schedule, Timer
from bot.core.uptime import Uptime
from bot.features.economy.service.economy import Economy
from bot.features.fairness.service import Proofs
from bot.features.privacy.service import KEPT_DAYS, Privacy
from bot.features.tables.service.tables import Tables
from domain import chips
from domain.economy.accounts import DAY
from domain.economy.server_settings import TERMINAL
from domain.views import Phase
from storage.cleanup import IDLE_TABLE_DAYS
from storage.db.errors import ServerBusy
from storage.schema import accounts, receipts, tables
from storage.shards import Due
from tests.support.players import ALICE, BOB, SERVER, by, deal, worth
from tests.support.settings import set_settings

TWENTY = "10 10 10 9"


@pytest.fixture
def shown():
    return []


@pytest.fixture
def uptime(clock):
    async def answers(shard_id):
        return True

    uptime = Uptime(clock, answers, AsyncMock())
    uptime.connected(0, 1)
    return uptime


@pytest.fixture
def timer(casino, clock, uptime, shown):
    return Timer(casino.database, clock, uptime, [casino[Tables].schedule(shown.extend)])


async def run_for(seconds, timer, clock):
    for _ in range(seconds // 5):
        clock.time += 5
        await timer.beat()


async def test_more_deadlines_than_one_batch_all_fire_once(casino, clock, timer, shown):
    for channel in range(60):
        await deal(casino, TWENTY, bet="10", channel=channel)
    await run_for(45, timer, clock)
    assert [view.phase for view in shown] == [Phase.OVER] * 60
    assert await worth(casino) == chips(1600)


async def test_no_clock_runs_at_the_terminal_or_on_another_shard(
    uptime, casino, clock, timer, shown
):
    uptime.connected(0, 2)
    for server in (TERMINAL, SERVER, SERVER + (1 << 22)):
        await deal(casino, TWENTY, server=server)
    await run_for(45, timer, clock)
    assert [view.table_id.server_id for view in shown] == [SERVER + (1 << 22)]


async def test_no_hand_times_out_while_its_player_is_cut_off(uptime, casino, clock, timer):
    await deal(casino, TWENTY)
    uptime.disconnected(0)
    await run_for(100, timer, clock)
    uptime.connected(0, 1)
    await run_for(45, timer, clock)
    assert await worth(casino) == chips(1000)
    await run_for(5, timer, clock)
    assert await worth(casino) == chips(1100)


@pytest.mark.parametrize("jump", [-86_400, 86_400])
async def test_a_jump_of_the_clock_leaves_a_seat_one_whole_interval(casino, clock, timer, jump):
    await deal(casino, TWENTY)
    clock.time += jump
    await timer.beat()
    await run_for(40, timer, clock)
    assert await worth(casino) == chips(1000)
    await run_for(5, timer, clock)
    assert await worth(casino) == chips(1100)


async def test_a_damaged_table_stalls_no_other(casino, clock, timer):
    def set_snapshot(text):
        change = tables.update().where(tables.c.channel_id == 1).values(snapshot=text)
        return casino.database.write_exclusively(
            lambda unit: unit.execute(lambda c: c.execute(change))
        )

    await deal(casino, TWENTY, channel=1)
    whole = await casino.database.read(lambda c: c.scalar(select(tables.c.snapshot)))
    await deal(casino, TWENTY, channel=2)
    await set_snapshot("{")
    await run_for(45, timer, clock)
    assert await worth(casino) == chips(1100)
    await set_snapshot(whole)


async def test_receipts_older_than_an_hour_are_dropped(casino, clock, timer):
    first = by(ALICE)
    for minutes in (0, 30, 61):
        await set_settings(casino, first._replace(request_id=1 + (minutes * 60_000 << 22)))
    clock.time += 3600
    await timer.beat()
    count = select(func.count()).select_from(receipts)
    assert await casino.database.read(lambda connection: connection.scalar(count)) == 2


async def test_the_cleanup_drops_only_the_breaks_and_leavers_that_have_ended(casino, clock, timer):
    async def kept(person):
        data = json.loads((await casino[Privacy].my_data(person.id)).data)
        return {name for name, rows in data.items() if rows} - {"about"}

    for person in (ALICE, BOB):
        await casino[Economy].daily(by(person))
        await casino[Privacy].delete(person.id)
        await casino[Privacy].take_break(person.id, KEPT_DAYS * DAY)
        clock.time += DAY
    clock.time += (KEPT_DAYS - 1) * DAY - 1
    await timer.beat()
    assert (await kept(ALICE), await kept(BOB)) == (set(), {"breaks", "leavers"})
    with pytest.raises(Refused, match="on a break"):
        await casino[Tables].bet(by(BOB))


async def test_a_press_proves_only_that_those_sent_before_it_have_arrived(clock):
    async def is_silent(shard_id):
        return False

    uptime = Uptime(clock, is_silent, AsyncMock())
    uptime.connected(0, 1)
    uptime.heard(0, sent_at=clock.time - 2)
    assert await uptime.confirm(0, since=clock.time - 3)
    assert not await uptime.confirm(0, since=clock.time - 1)


async def test_a_table_whose_payout_the_database_rejects_stalls_no_other(casino, clock, timer):
    def set_staked(amount):
        change = accounts.update().where(accounts.c.user_id == BOB.id).values(staked=amount)
        return casino.database.write_exclusively(
            lambda unit: unit.execute(lambda c: c.execute(change))
        )

    await deal(casino, TWENTY, person=BOB, channel=1)
    await set_staked(0)  # Settling would take this below zero, which the schema forbids.
    await run_for(20, timer, clock)
    await deal(casino, TWENTY, channel=2)
    await run_for(45, timer, clock)
    assert await worth(casino) == chips(1100)
    await set_staked(chips(100))


async def test_a_busy_server_holds_up_no_other_work_and_is_soon_tried_again(casino, clock, uptime):
    def schedule(name):
        async def serve(key, downtime):
            if name in busy:
                raise ServerBusy([SERVER])
            waiting.remove(name)

        return Schedule(lambda *_: [Due(1, SERVER, 0)] if name in waiting else [], serve)

    waiting, busy = {"first", "second"}, {"first"}
    timer = Timer(casino.database, clock, uptime, [schedule("first"), schedule("second")])
    await timer.beat()
    assert waiting == {"first"}
    busy.clear()
    await run_for(5, timer, clock)
    assert not waiting


async def test_an_idle_table_is_removed_after_a_month_and_its_proof_stays(casino, clock, timer):
    async def table_count():
        count = select(func.count()).select_from(tables)
        return await casino.database.read(lambda connection: connection.scalar(count))

    view = (await casino[Tables].bet(by(ALICE), "10")).round
    await run_for(120, timer, clock)
    casino[Tables].shown(view.id)
    counts = []
    for days in (1, IDLE_TABLE_DAYS - 2, 2):
        clock.time += days * DAY
        await timer.beat()
        counts.append(await table_count())
    assert counts == [1, 1, 0]
    assert (await casino[Proofs].fairness(by(ALICE), view.seal)).gaps


async def test_an_idle_timer_seldom_reads_but_notices_new_work_at_once(casino, clock, uptime):
    find_due = Mock(return_value=[])
    timer = Timer(casino.database, clock, uptime, [Schedule(find_due, AsyncMock())])
    for _ in range(79):
        clock.time += 1
        await timer.beat()
    assert find_due.call_count == 5
    await deal(casino, TWENTY)
    await timer.beat()
    assert find_due.call_count == 6
