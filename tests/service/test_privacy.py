import json

import pytest

from bot.core.refusal import Refused
from bot.features.economy.service.economy import Economy
from bot.features.management.service.management import Management
from bot.features.privacy.service import KEPT_DAYS, Privacy, StakesLive
from bot.features.tables.service.tables import Tables
from domain.chips import chips
from domain.economy.accounts import DAY, DailyClaimed
from domain.moves import Move
from storage import tables
from storage.tables import TableId
from tests.players import ALICE, BOB, SERVER, by, deal, play, worth

LOSS = "10 10 9 10"


async def stored(casino, person=ALICE):
    data = json.loads((await casino[Privacy].my_data(person.id)).data)
    return {name for name, rows in data.items() if rows} - {"about"}


async def test_deletion_reaches_each_server_and_nobody_else(casino):
    await play(casino, await deal(casino, LOSS), Move.STAND)
    await deal(casino, "A 9 K 7", channel=2, server=5)
    await deal(casino, "A 9 K 7", person=BOB, channel=3)
    everything = {"accounts", "seats", "standings", "transfers", "milestones"}
    assert await stored(casino) == everything
    await casino[Privacy].delete(ALICE.id)
    assert await stored(casino) == {"leavers"}
    assert await stored(casino, BOB) == everything
    stored_table = await casino.database.read(tables.read, TableId(SERVER, 1))
    assert not (stored_table.table.regulars or stored_table.delivery.unshown)
    assert (await casino.audit()).accounts == 1


async def test_a_stake_in_one_server_stops_deletion_in_all(casino):
    await casino[Economy].daily(by(ALICE))
    await deal(casino, LOSS, server=5)
    with pytest.raises(StakesLive):
        await casino[Privacy].delete(ALICE.id)
    assert await worth(casino) == chips(1200)


async def test_a_leaver_comes_back_with_no_more_than_they_had(casino, clock):
    async def start():
        await casino[Privacy].delete(ALICE.id)
        return (await casino[Economy].balance(SERVER, ALICE.id)).wallet

    await casino[Economy].daily(by(ALICE))
    assert await start() == chips(1000)
    await play(casino, await deal(casino, LOSS), Move.STAND)
    assert await start() == chips(900)
    await casino[Management].new_season(by(BOB), ending=1)
    assert await start() == chips(1000)
    with pytest.raises(DailyClaimed):
        await casino[Economy].daily(by(ALICE))
    await play(casino, await deal(casino, LOSS), Move.STAND)
    assert await start() == chips(900)
    clock.time += KEPT_DAYS * DAY
    assert await start() == chips(1000)


async def test_a_break_can_only_grow(casino, clock):
    ends = [await casino[Privacy].take_break(ALICE.id, days * DAY) for days in (2, 1, 3)]
    assert ends == [clock.time + days * DAY for days in (2, 2, 3)]
    assert await stored(casino) == {"breaks"}
    with pytest.raises(Refused, match="on a break"):
        await casino[Tables].bet(by(ALICE))
