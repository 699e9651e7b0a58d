"""A path that the system cannot follow gets a short message, wherever it is given."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.support.command_line import blackjack

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It makes symbolic links.")


@pytest.fixture(params=["loop", "loop/inside", "x" * 300, "x/" * 3000 + "x"], ids=lambda p: p[:11])
def path(request, migrated_file):
    shutil.copy(migrated_file, "casino.db")
    shutil.copy(migrated_file, "good.db")
    Path("loop").symlink_to("loop")
    return request.param


def assert_is_refused(command, path):
    status, output = blackjack(*command.format(path).split())
    assert (status in (1, 78), output.count("\n"), path[:4] in output) == (True, 1, True), output
    return output


@pytest.mark.parametrize(
    "command",
    [
        "backup {}",
        "backup {}/",
        "restore {}",
        "copy sqlite:///{}",
        "verify {}",
        "import {} --server 1",
        "simulate --strategy {}.py",
    ],
)
def test_as_an_argument(path, command):
    assert "casino.db" not in assert_is_refused(command, path)
    assert Path("loop").is_symlink()


@pytest.mark.parametrize("command", ["audit", "play", "backup b.db", "restore good.db"])
@pytest.mark.parametrize("url", ["sqlite:///{}", "postgresql://me@127.0.0.1/x?sslrootcert={}"])
def test_in_the_databases_address(path, command, url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", url.format(path))
    assert_is_refused(command, path)


def test_an_escaped_null_character_is_part_of_a_name(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///a%00b.db")
    assert_is_refused("audit", "a%00b.db")


def test_a_backup_may_have_the_longest_name_that_the_system_allows(migrated_file):
    shutil.copy(migrated_file, "casino.db")
    assert blackjack("backup", "x" * 255) == (0, f"Saved {'x' * 255}\n")
