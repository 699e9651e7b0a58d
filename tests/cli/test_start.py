"""What the command says before it has a token."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot import __version__
from tests.cli.test_backup import blackjack

ROOT = Path(__file__).parents[2]


def test_the_version_is_shown_even_if_the_settings_are_wrong(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "many")
    assert blackjack("--version") == (0, f"blackjack {__version__}\n")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("\nBOT_TOKEN=secret", ["Line 2 of .env is ignored", "put DISCORD_TOKEN=<token> in"]),
        ("secret.secret.secret", ["Line 1 of .env cannot be read"]),
        ("DISCORD_TOKEN=my secret", ["holds more than a token"]),
    ],
)
def test_a_token_that_is_almost_in_place_gets_advice_but_is_never_shown(text, advice):
    Path(".env").write_text(text)
    result = subprocess.run([sys.executable, ROOT / "main.py"], capture_output=True, text=True)
    assert result.returncode == 78
    assert all(words in result.stderr for words in advice)
    assert "secret" not in result.stdout + result.stderr


def test_the_bare_command_says_where_the_token_goes_and_still_plays():
    status, output = blackjack()
    assert (status, "DISCORD_TOKEN=... in .env" in output, "Chips" in output) == (0, True, True)


def test_a_new_casino_is_announced_once():
    assert ["new, empty casino" in blackjack("play")[1] for _ in range(2)] == [True, False]


def test_a_panel_that_runs_one_file_gets_the_bot_and_never_the_terminal_game():
    result = subprocess.run([sys.executable, ROOT / "main.py"], capture_output=True, text=True)
    assert (result.returncode, "There is no token" in result.stderr) == (78, True)


@pytest.mark.parametrize("command", ["odds", "simulate", "import", "forget"])
def test_help_shows_no_value_after_a_switch(command):
    status, output = blackjack(command, "--help")
    assert (status, "--help" in output, "bool" in output.lower()) == (0, True, False)
