import base64
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.imports import service as imports
from tests.support.balance_files import A, B, samples
from tests.support.command_line import COMMAND, run

FILE = "user_id,cash,bank,total\n412345678901234567,1200,300,1500\n512345678901234561,-5,0,-5\n"
IMPORTED = ["7,412345678901234567,1500,", "7,512345678901234561,0,"]


def move_in(text=FILE, server="7", fields=()):
    Path("file.csv").write_text(text, encoding="utf-8")
    options = [f"--field={name}" for name in fields]
    return run("import", "file.csv", "--server", server, "--yes", *options)


def balances():
    return run("export", "balances").stdout.splitlines()[1:]


def test_an_import_opens_a_new_casino_and_is_the_same_twice():
    for news in ("2 new, 0 changed, 0 unchanged", "0 new, 0 changed, 2 unchanged"):
        result = move_in()
        assert result.exit_code == 0
        assert news in result.stdout
        assert balances() == IMPORTED
    assert "The books balance. Accounts: 2. Transfers: 1." in run("audit").stdout


@pytest.mark.parametrize(("answer", "status", "rows"), [("Y\r\n", 0, IMPORTED), ("", 1, [])])
def test_it_asks_first_and_takes_the_answer_from_a_pipe(answer, status, rows):
    Path("file.csv").write_text(FILE)
    command = [*COMMAND, "import", "file.csv", "--server", "7"]
    result = subprocess.run(command, input=answer, capture_output=True, text=True)
    assert f"{A}: 1,500" in result.stdout
    assert (result.returncode, balances()) == (status, rows)


def test_the_token_tells_which_id_is_the_bots_own(monkeypatch):
    start = base64.b64encode(b"512345678901234561").decode()
    monkeypatch.setenv("DISCORD_TOKEN", f"{start}.made.up")
    assert "My own balance is left out." in move_in().stdout
    assert balances() == IMPORTED[:1]


def test_a_rounded_id_refuses_the_whole_file():
    result = move_in(FILE + "1.23457E+17,1,1,2\n")
    assert result.exit_code == 1
    assert 'Row 4: The id "1.23457E+17" has lost its last digits' in result.stderr
    assert balances() == []


def test_a_file_that_is_missing_or_too_large_is_refused(monkeypatch):
    missing = run("import", "nowhere.csv", "--server", "7")
    assert (missing.exit_code, "Cannot use nowhere.csv" in missing.stderr) == (1, True)
    monkeypatch.setattr(imports, "ON_COMMAND_LINE", imports.ImportLimits(size=10, rows=10))
    large = move_in()
    assert (large.exit_code, "The file is larger than" in large.stderr) == (1, True)


def test_of_an_export_of_several_servers_only_the_named_one_is_read():
    result = move_in("server_id,user_id,chips\n7,5,10\n8,5,20\n", server="8")
    assert "Rows of other servers, left out: 1." in result.stdout
    assert balances() == ["8,5,20,"]


@pytest.mark.parametrize("shape", samples(0))
def test_other_bots_files_import_whole_or_ask_one_question(shape):
    server = "912345678901234567"
    sample = samples(server)[shape]
    result = move_in(sample.data.decode(), server)
    if sample.fields:
        assert (result.exit_code, balances()) == (1, [])
        assert all(f'"{name}" (' in result.stderr for name in sample.fields)
        result = move_in(sample.data.decode(), server, sample.fields)
    assert sample.says in result.stdout
    found = {int(row.split(",")[1]): row.split(",")[2] for row in balances()}
    assert found == dict(zip((A, B), sample.balances, strict=True))


def test_a_field_that_nobody_has_imports_nothing():
    result = move_in(fields=["cash", "gold"])
    assert (result.exit_code, balances()) == (1, [])
    assert 'no number called "gold"' in result.stderr


def test_millionaires_are_told_which_settings_to_change():
    assert "the gift cap 1,000" in move_in(f"user_id,chips\n{A},3000000").stdout


def test_the_documented_query_adds_nadekos_bank_to_its_wallets():
    page = (Path(__file__).parents[2] / "docs/imports.md").read_text("utf-8")
    query = re.search(r'"(SELECT UserId[^"]+)"', page)[1]
    # Nadeko's owner can award a deposit to someone who has no wallet.
    with closing(sqlite3.connect(":memory:")) as nadeko:
        nadeko.executescript(f"""
            CREATE TABLE DiscordUser (Id, UserId, Username, CurrencyAmount);
            CREATE TABLE BankUsers (Id, UserId, Balance);
            INSERT INTO DiscordUser VALUES (1, {A}, 'Ana', 100), (2, {B}, 'Ben', 5);
            INSERT INTO BankUsers VALUES (2, {A}, 9000), (3, 634567890123456789, 70);
        """)
        rows = nadeko.execute(query)
        table = [[column[0] for column in rows.description], *rows]
    move_in("\n".join(",".join(str(cell or "") for cell in row) for row in table))
    assert balances() == [f"7,{A},9100,", "7,634567890123456789,70,", f"7,{B},5,"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
@pytest.mark.parametrize(
    ("lists", "status", "said"),
    [
        (1, 0, "Imported the balance of 1 player."),
        (10_000_000, 1, "not enough memory"),
        (21_000_000, 1, "more than 20,000,000 lists"),
    ],
    ids=["small", "past the memory", "past the limit"],
)
def test_with_300_mb_of_memory_a_file_is_imported_or_refused_in_one_line(lists, status, said):
    Path("file").write_text(f'[{"[]," * lists}{{"{A}": 1000}}]')
    capped = ["sh", "-c", 'ulimit -v 300000 && exec "$@"', "sh", *COMMAND]
    command = [*capped, "import", "file", "--server", "7", "--yes"]
    result = subprocess.run(command, capture_output=True, text=True)
    Path("file").unlink()
    assert said in result.stdout + result.stderr
    assert len(result.stderr.splitlines()) == result.returncode == status
