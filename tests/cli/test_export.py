import asyncio
import csv
import io

import pytest

from bot.core.caller import Person
from bot.features.economy.service.economy import Economy
from domain.moves import Move
from tests.support.command_line import run
from tests.support.players import SERVER, by, deal, play


@pytest.fixture
def export(database_url, monkeypatch):
    async def rows(*arguments):
        result = await asyncio.to_thread(run, "export", *arguments)
        assert result.exit_code == 0
        return list(csv.reader(io.StringIO(result.stdout)))

    monkeypatch.setenv("DATABASE_URL", database_url)
    return rows


async def test_balances_are_worths_with_names_that_no_spreadsheet_runs(casino, export):
    await deal(casino, "A 9 K 7", bet="55")
    await deal(casino, "10 10 10 9")
    await casino[Economy].daily(by(Person(12, '=1+1,"Zoë"'), server=5))
    header, other, ours = await export("balances")
    assert header[:3] == ["server_id", "user_id", "chips"]
    assert other == ["5", "12", "1200", '\'=1+1,"Zoë"']
    assert ours == [str(SERVER), "11", "1082.5", "Alice"]
    assert await export("balances", "--server", "5") == [header, other]


async def test_each_settled_hand_is_a_row_and_insurance_goes_with_the_first(casino, export):
    view = await deal(casino, "8S AD 8H 7C 3S KS 9H")
    for move in (Move.INSURANCE, Move.SPLIT, Move.DOUBLE, Move.STAND):
        await play(casino, view, move)
    await deal(casino, "10 10 10 9")
    header, first, second = await export("hands")
    leading = "round,server_id,channel_id,user_id,cards,dealer_cards,bet,outcome,net"
    assert header[:9] == leading.split(",")
    assert first[:4] == second[:4] == [str(view.id), str(SERVER), "1", "11"]
    assert first[4:11] == ["8♠ 3♠ K♠", "A♦ 7♣", "200", "win", "150", "50", "2026-01-01T00:00:00Z"]
    assert second[4:10] == ["8♥ 9♥", "A♦ 7♣", "100", "lose", "-100", "0"]
    assert await export("hands", "--server", "5") == [header]


async def test_a_side_bet_goes_with_the_first_hand(casino, export):
    view = await deal(casino, "8S 8D 8H 10C 10S 9H", side="10")
    for move in (Move.SPLIT, Move.STAND, Move.STAND):
        await play(casino, view, move)
    header, *rows = await export("hands")
    columns = [header.index(name) for name in ("net", "insurance", "side", "side_net")]
    assert [[row[each] for each in columns] for row in rows] == [
        ["300", "0", "10", "300"],
        ["-100", "0", "0", "0"],
    ]


def test_a_missing_database_is_no_empty_export():
    result = run("export", "balances")
    assert (result.exit_code, result.stdout) == (78, "")
    assert "no such file" in result.stderr
