"""Damage is repaired. A bug of ours never is, since the repair would destroy sound data."""

import json

import pytest

from bot.features.coach.service import coach
from bot.features.coach.service.coach import Coach
from bot.features.economy.service.economy import Economy
from bot.features.privacy.service import Privacy
from bot.features.tables.service.tables import Tables
from domain import Move, Stock, chips
from storage import formats, history, player_stats, tables
from storage.server_settings import dump_settings, load_settings
from storage.shards import Shards
from storage.tables import DamagedTable, TableId, dump_snapshot, load_snapshot
from tests.features.coach.test_service import damage
from tests.storage.test_snapshots import SETTINGS, TABLE, TABLE_FORMAT_1
from tests.support.cards import cards
from tests.support.full_casino import all_rows
from tests.support.players import ALICE, by, deal, play

BUGS = [TypeError, AttributeError, KeyError, IndexError, ValueError]
WIN = "10 10 10 9"


def plant(patch, module, name, bug):
    def broken(*_, **__):
        raise bug("a typo")

    patch.setattr(module, name, broken)


@pytest.fixture
async def personal(casino):
    """A hand at a table that no manager can close, which is therefore repaired unasked."""
    table_id = TableId(0, 1, ALICE.id)
    await casino[Tables].stack(table_id, Stock(cards(WIN), decks=8))
    view = (await casino[Tables].bet(by(ALICE, server=0), "100")).round
    assert view.table_id == table_id
    return view


@pytest.mark.parametrize("bug", BUGS)
async def test_a_bug_in_loading_a_table_resets_and_refunds_nothing(
    casino, personal, monkeypatch, bug
):
    before = await casino.database.read(all_rows)
    with monkeypatch.context() as patch:
        plant(patch, tables, "load_table", bug)
        with pytest.raises(bug, match="a typo"):
            await play(casino, personal, Move.STAND)
        with pytest.raises(bug, match="a typo"):
            await casino[Privacy].delete(ALICE.id)
    assert await casino.database.read(all_rows) == before
    assert (await play(casino, personal, Move.STAND)).game.seats[0].net == chips(100)


async def test_a_table_of_a_newer_release_is_not_repaired(casino, personal):
    change = "UPDATE tables SET snapshot = replace(snapshot, '\"format\":{},', '\"format\":{},')"
    await damage(casino, change.format(formats.TABLE.version, 99))
    with pytest.raises(formats.UnknownFormat):
        await play(casino, personal, Move.STAND)
    await damage(casino, change.format(99, formats.TABLE.version))
    assert (await play(casino, personal, Move.STAND)).game.seats[0].net == chips(100)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"shoe"', '"shoo"'), ('"turn":0', '"turn":null'), ('"dealer":"', '"dealer":"?'), ("}", "")],
)
async def test_a_damaged_table_is_reset_and_refunded(casino, personal, old, new):
    await damage(casino, f"UPDATE tables SET snapshot = replace(snapshot, '{old}', '{new}')")
    with pytest.raises(DamagedTable):
        await play(casino, personal, Move.STAND)
    account = (await casino[Economy].balance(0, ALICE.id)).account
    assert (account.wallet, account.staked) == (chips(1000), 0)


@pytest.mark.parametrize("bug", BUGS)
@pytest.mark.parametrize(
    ("module", "name"),
    [(history, "load_rules"), (player_stats, "to_dataclass"), (coach, "mistakes_of_all")],
)
async def test_a_bug_in_grading_drops_no_seat_and_no_statistics(
    casino, monkeypatch, module, name, bug
):
    await play(casino, await deal(casino, WIN), Move.STAND)
    await casino[Coach].grade_waiting(Shards())
    await play(casino, await deal(casino, WIN), Move.STAND)
    before = await casino.database.read(all_rows)
    plant(monkeypatch, module, name, bug)
    with pytest.raises(bug, match="a typo"):
        await casino[Coach].grade_waiting(Shards())
    assert await casino.database.read(all_rows) == before


def spoiled(data):
    """Yield the data with one value at a time made wrong, or left out."""
    yield from (None, -1, 1.5, "", "?", [], [[]], {})
    if isinstance(data, dict):
        for key, value in data.items():
            yield {other: data[other] for other in data if other != key}
            yield from (data | {key: wrong} for wrong in spoiled(value))
    elif isinstance(data, list):
        for place, value in enumerate(data):
            yield [*data[:place], *data[place + 1 :]]
            yield from ([*data[:place], wrong, *data[place + 1 :]] for wrong in spoiled(value))


def load_a_table(text):
    load_snapshot(TABLE, text).table.stakes()


@pytest.mark.parametrize(
    ("load", "text"),
    [
        pytest.param(load_a_table, TABLE_FORMAT_1, id="table of format 1"),
        pytest.param(load_a_table, dump_snapshot(load_snapshot(TABLE, TABLE_FORMAT_1)), id="table"),
        pytest.param(load_settings, dump_settings(SETTINGS), id="settings"),
    ],
)
def test_whatever_value_is_spoiled_the_text_loads_or_counts_as_damaged(load, text):
    damaged = 0
    for data in spoiled(json.loads(text)):
        try:
            load(json.dumps(data))
        except formats.UNREADABLE:
            damaged += 1
    assert damaged > 100


def test_a_setting_with_a_damaged_name_does_not_take_its_default():
    with pytest.raises(formats.UNREADABLE):
        load_settings(dump_settings(SETTINGS).replace("min_bet", "min_bat"))
