"""`audit`, `backup` and `copy`, and what each says about a database that it cannot use."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli.common import BAD_SETTINGS
from tests.support.command_line import blackjack


@pytest.fixture
def file(migrated_file, tmp_path):
    return shutil.copy(migrated_file, tmp_path / "casino.db")


def test_books_that_do_not_balance_fail_the_audit(file):
    assert blackjack("audit")[0] == 0
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(
            "INSERT INTO transfers (server_id, user_id, at, source, target, amount, kind) "
            "VALUES (5, 6, 0, 'house', 'wallet', 10, 'win')"
        )
    status, output = blackjack("audit")
    assert (status, "Server 5, user 6" in output) == (1, True)


def test_a_damaged_file_fails_the_audit(file):
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, ["standings"]).fetchone()
    with file.open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(bytes(size))
    assert blackjack("audit")[0] == 1


def test_a_missing_or_empty_file_is_no_casino(tmp_path):
    assert blackjack("audit")[0] == BAD_SETTINGS
    (tmp_path / "casino.db").touch()
    status, output = blackjack("audit")
    assert (status, "holds no casino" in output) == (BAD_SETTINGS, True)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:secret@127.0.0.1/casino?colour=red", "no option colour"),
        ("postgresql://me:secret@127.0.0.1/casino?sslrootcert=ca.pem", "Correct sslrootcert"),
        ("postgresql://me:secret@127.0.0.1:99999/casino", "99999 is not a port"),
        ("sqlite:///~no-such-user/casino.db", "no such file"),
    ],
)
def test_a_bad_address_is_a_bad_setting(monkeypatch, url, cause):
    monkeypatch.setenv("DATABASE_URL", url)
    status, output = blackjack("audit")
    assert (status, cause in output, "secret" in output) == (BAD_SETTINGS, True, False)


def test_a_backup_goes_into_a_folder_that_need_not_exist(file, tmp_path):
    assert blackjack("backup", "nightly/")[0] == 0
    (copy,) = (tmp_path / "nightly").iterdir()
    assert "exists already" in blackjack("backup", str(copy))[1]


def test_a_bad_target_is_not_blamed_on_the_source(file):
    for arguments in (("backup", "casino.db/copy.db"), ("copy", "nonsense")):
        status, output = blackjack(*arguments)
        assert status != 0
        assert str(file) + ":" not in output
