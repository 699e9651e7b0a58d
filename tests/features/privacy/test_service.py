import asyncio
import json

import pytest
from sqlalchemy import BigInteger, Column, Table, select

from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.features.coach.service.coach import Coach
from bot.features.economy.service.economy import Economy
from bot.features.imports.service import Imports
from bot.features.management.service import Management
from bot.features.moderation.service import Moderation
from bot.features.privacy.service import KEPT_DAYS, Privacy, StakesLive
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.duels import Duels
from bot.hosting.service import Hosting
from domain.chips import chips
from domain.economy.accounts import DAY, DailyClaimed
from domain.moves import Move
from storage import cleanup, player_stats, privacy, schema, tables
from storage.shards import Shards
from storage.tables import TableId
from tests.support.full_casino import fill_each_table
from tests.support.players import ALICE, BOB, SERVER, by, deal, play, worth

LOSS = "10 10 9 10"
RARE = Person(918273645546372819, "Zenobia")  # Nothing else in a row looks like these.


async def stored(casino, person=ALICE):
    data = json.loads((await casino[Privacy].my_data(person.id)).data)
    return {name for name, rows in data.items() if rows} - {"about"}


def columns_naming(connection, person):
    """Search each cell of the database, JSON included, for the person's id and name."""
    return {
        f"{table.name}.{column}"
        for table in schema.metadata.tables.values()
        for row in connection.execute(select(table)).mappings()
        for column, value in row.items()
        if str(person.id) in str(value) or person.name in str(value)
    }


async def test_deletion_leaves_in_the_database_only_what_the_policy_keeps(casino):
    game = await fill_each_table(casino, RARE)
    await game.wait(30 * DAY)  # Nobody can be challenged during a break.
    await casino[Economy].give(by(RARE), BOB, "10")
    await casino[Duels].offer(by(BOB), RARE, "10")
    await casino[Privacy].take_break(RARE.id, DAY)
    await casino[Moderation].ban(by(BOB), RARE, reason="Spam")
    personal = {name for name, table in schema.metadata.tables.items() if "user_id" in table.c}
    personal.remove("leavers")  # Only deletion fills it.
    before = await casino.database.read(columns_naming, RARE)
    assert before >= {f"{name}.user_id" for name in personal}
    assert before >= {"tables.snapshot", "tournaments.rival_id", "transfers.other_id"}
    assert await stored(casino, RARE) == personal | {"log_entries", "sittings"}

    await casino[Privacy].delete(RARE.id)

    kept = {"leavers", "bans", "breaks", "role_grants"}  # A role has yet to be taken back.
    assert await casino.database.read(columns_naming, RARE) == {f"{name}.user_id" for name in kept}
    assert await stored(casino, RARE) == kept


@pytest.fixture
async def new_table(casino):
    def fill(connection):
        table.create(connection)
        connection.execute(table.insert(), [{"user_id": each.id} for each in (ALICE, BOB)])

    table = Table("pets", schema.metadata, Column("user_id", BigInteger))
    await casino.database.write_exclusively(lambda unit: unit.execute(fill))
    yield table
    schema.metadata.remove(table)


async def test_a_new_table_is_exported_and_erased_with_no_list_to_edit(casino, new_table):
    assert await stored(casino) == {"pets"}
    assert await casino[Hosting].has_other_records(ALICE.id)
    await casino[Privacy].delete(ALICE.id)
    left = await casino.database.read(lambda each: each.scalars(select(new_table)).all())
    assert left == [BOB.id]


async def test_deletion_reaches_each_server_and_nobody_else(casino):
    await play(casino, await deal(casino, LOSS), Move.STAND)
    await deal(casino, "A 9 K 7", channel=2, server=5)
    await deal(casino, "A 9 K 7", person=BOB, channel=3)
    everything = {"accounts", "seats", "standings", "transfers", "milestones", "sittings"}
    assert await stored(casino) == everything
    await casino[Privacy].delete(ALICE.id)
    assert await stored(casino) == {"leavers"}
    assert await stored(casino, BOB) == everything
    stored_table = await casino.database.read(tables.read, TableId(SERVER, 1))
    table = stored_table.table
    assert not (table.sittings or table.last_round or stored_table.delivery.unshown)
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


@pytest.fixture
async def long_history(casino, monkeypatch):
    """Each step erases one row, so that a step ends between each two."""
    await play(casino, await deal(casino, LOSS, person=RARE), Move.STAND, RARE)
    await (await fill_each_table(casino, RARE)).wait(DAY)
    await casino[Economy].give(by(RARE), BOB, "10")
    await casino[Economy].give(by(BOB), RARE, "5")
    monkeypatch.setattr(privacy, "_ROWS_AT_ONCE", 1)


async def is_erased(casino):
    kept = {f"{name}.user_id" for name in ("leavers", "breaks", "role_grants")}
    return await casino.database.read(columns_naming, RARE) == kept


async def test_others_play_between_the_steps_of_a_deletion(casino, long_history):
    deleting = asyncio.create_task(casino[Privacy].delete(RARE.id))
    while await casino[Privacy].servers_of(RARE.id):
        pass
    await play(casino, await deal(casino, LOSS, channel=3), Move.STAND)
    assert not await is_erased(casino)
    await deleting
    assert await is_erased(casino)


@pytest.mark.parametrize("finisher", ["timer", "player"])
async def test_a_deletion_that_is_cut_short_keeps_the_books_and_is_finished(
    casino, clock, long_history, monkeypatch, finisher
):
    def clean_up(unit):
        return unit.execute(cleanup.clean_up, clock.now())

    await casino.database.write_exclusively(
        lambda unit: unit.execute(player_stats.grade_again, SERVER, RARE.id)
    )
    with monkeypatch.context() as crash, pytest.raises(TypeError):
        crash.setattr("bot.features.privacy.service._PAUSE_SECONDS", None)
        await casino[Privacy].delete(RARE.id)
    await casino[Coach].grade_waiting(Shards())
    file = f"user_id,chips\n{RARE.id},5\n".encode()
    with pytest.raises(Refused, match="still being deleted"):
        await casino[Economy].daily(by(RARE))
    with pytest.raises(Refused, match="still being deleted"):
        preview = await casino[Imports].preview(SERVER, file)
        await casino[Imports].apply(SERVER, preview.file)
    assert await casino[Hosting].has_other_records(RARE.id)
    if finisher == "player":
        await casino[Privacy].delete(RARE.id)
    while finisher == "timer" and await casino.database.write_exclusively(clean_up):
        assert (await casino.audit()).faults == []
    assert await is_erased(casino)
    await casino[Economy].daily(by(RARE))
