import sqlite3
from pathlib import Path

import pytest

from storage.db.database import open_database
from storage.db.errors import WrongDatabase
from storage.db.urls import read_url


@pytest.mark.parametrize("folder", ["bots%20new", "100%", "a#b", "why?", "me@home: x", "бот"])
async def test_a_path_is_read_as_it_is_named(tmp_path, folder):
    async with open_database(f"sqlite:///{tmp_path}/{folder}/casino.db") as database:
        await database.backup(tmp_path / folder / "copy.db")
    assert [each.name for each in tmp_path.iterdir()] == [folder]
    assert (tmp_path / folder / "casino.db").stat().st_size > 0


def test_a_casino_at_the_path_that_version_1_0_read_is_still_found(tmp_path, caplog):
    named, misread = (tmp_path / folder / "casino.db" for folder in ("bots%20new", "bots new"))
    misread.parent.mkdir()
    misread.touch()
    assert read_url(f"sqlite:///{named}").database == str(misread)
    assert str(misread) in caplog.text
    named.parent.mkdir()
    named.touch()
    with pytest.raises(WrongDatabase, match="Both"):
        read_url(f"sqlite:///{named}")


def test_options_are_not_part_of_a_files_name():
    assert Path(read_url("sqlite:///casino.db?timeout=5").database).name == "casino.db"


def test_three_slashes_for_four_are_refused_if_the_casino_is_there(tmp_path):
    (tmp_path / "casino.db").touch()
    with pytest.raises(WrongDatabase, match="four slashes"):
        read_url(f"sqlite://{tmp_path}/casino.db")


def test_an_sqlite_that_cannot_make_backups_is_refused(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(WrongDatabase, match=r"3\.27 or newer"):
        read_url("sqlite:///casino.db")
