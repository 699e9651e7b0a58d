import pytest

from bot.features.economy.service.economy import Economy
from bot.features.imports.screens import preview_lines
from bot.features.imports.service import Imports
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.management.service import Management
from bot.features.privacy.service import Privacy
from domain.chips import CEILING, chips
from domain.economy.accounts import DailyClaimed
from domain.moves import Move
from storage import balances
from tests.support.players import ALICE, BOB, SERVER, by, deal, play, worth

WIN = "10 10 10 9"


async def preview(casino, rows):
    return await casino[Imports].preview(SERVER, f"user_id,chips,name\n{rows}".encode())


async def move_in(casino, rows):
    return await casino[Imports].apply(SERVER, (await preview(casino, rows)).file)


async def test_an_import_sets_worths_and_leaves_all_else(casino, monkeypatch):
    monkeypatch.setattr(balances, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(balances, "_IDS_AT_ONCE", 2)
    for caller in (by(ALICE), by(BOB), by(ALICE, server=5)):
        await casino[Economy].daily(caller)
    rows = f"{2**63 - 1},1000000000000,Rich\n5,0,\n11,7.5,Alias"
    assert (await preview(casino, rows)).before == {ALICE.id: chips(1200)}
    await move_in(casino, rows)
    transfers = (await casino.audit()).transfers
    await move_in(casino, rows)
    assert (await casino.audit()).transfers == transfers
    await casino[Leaderboards].name_players(SERVER, {5: "Found"})
    board = await casino[Leaderboards].page(SERVER, ALICE.id, BoardQuery())
    assert [(row.name, row.score) for row in board.rows] == [
        ("Rich", CEILING),
        ("Bob", chips(1200)),
        ("Alice", chips("7.5")),
        ("Found", 0),
    ]
    assert await worth(casino, server=5) == chips(1200)
    with pytest.raises(DailyClaimed):
        await casino[Economy].daily(by(ALICE))


async def test_a_live_stake_is_part_of_the_new_worth(casino):
    view = await deal(casino, WIN)
    assert await move_in(casino, "11,100") == []
    assert (await casino[Economy].balance(SERVER, ALICE.id)).wallet == 0
    await play(casino, view, Move.STAND)
    assert await worth(casino) == chips(200)


async def test_rounds_are_called_off_only_until_the_stakes_fit(casino):
    for channel in (1, 2):
        await deal(casino, WIN, channel=channel)
    await deal(casino, WIN, person=BOB, channel=3)
    assert len(await move_in(casino, "11,150")) == 1
    account = (await casino[Economy].balance(SERVER, ALICE.id)).account
    assert (account.wallet, account.staked) == (chips(50), chips(100))


async def test_an_import_that_fails_late_leaves_nothing_and_can_be_tried_again(casino, monkeypatch):
    def fail(*_):
        raise RuntimeError

    view = await deal(casino, WIN)
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(balances, "upsert", fail)
        await move_in(casino, "11,5\n12,5")
    await play(casino, view, Move.STAND)
    assert await worth(casino) == chips(1100)
    await move_in(casino, "11,5\n12,5")
    assert await worth(casino) == await worth(casino, BOB) == chips(5)


async def test_an_import_gives_a_leaver_their_cooldowns_back(casino):
    await casino[Economy].daily(by(ALICE))
    await casino[Privacy].delete(ALICE.id)
    await move_in(casino, f"{ALICE.id},50,")
    with pytest.raises(DailyClaimed):
        await casino[Economy].daily(by(ALICE))
    assert await worth(casino) == chips(50)


async def test_row_numbers_in_place_of_ids_are_pointed_out(casino):
    data = b"id,username,balance\n1,Alice,500\n2,Bob,300\n412345678901234567,Carol,5"
    found = await casino[Imports].preview(912345678901234567, data)
    assert "perhaps row numbers: 2." in "\n".join(preview_lines(found))


async def test_chips_that_an_import_gave_to_a_bot_can_be_taken(casino):
    await move_in(casino, f"{BOB.id},50,")
    await casino[Management].adjust(by(ALICE), BOB._replace(is_bot=True), "all", "bot", take=True)
    assert await worth(casino, BOB) == 0
