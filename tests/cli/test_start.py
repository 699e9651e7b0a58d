"""What the command says before it has a token."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import __version__
from tests.cli.test_backup import blackjack

ROOT = Path(__file__).parents[2]
TOKEN = f"{'a' * 26}.{'b' * 6}.{'c' * 38}"


@pytest.fixture(autouse=True)
def no_tokens_of_the_developer(monkeypatch):
    for name in [name for name in os.environ if "TOKEN" in name.upper()]:
        monkeypatch.delenv(name)


def test_the_version_is_shown_even_if_the_settings_are_wrong(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "many")
    assert blackjack("--version") == (0, f"blackjack {__version__}\n")


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        *(
            (name, "DISCORD_TOKEN=secret", f"in {name}. Rename")
            for name in (".env.txt", "env", "env.txt", "bot.env", ".env.local")
        ),
        *(
            (".env", f"{name}=secret", f"names its token {name}.")
            for name in ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", "DiscordToken", "DISCORD TOKEN")
        ),
        (".env", "export DISCORD-TOKEN = secret", "names its token DISCORD-TOKEN."),
        (".env", "DISCROD_TOKEN=secret", "names its token DISCROD_TOKEN."),
        (".env", f"KEY={TOKEN}", "names its token KEY."),
        (".env", TOKEN, "a token with no name"),
        (".env", "GITHUB_TOKEN=secret\n# TOKEN=secret\nDISCORD_TOKEN=", "Reset Token"),
        (".env.example", "DISCORD_TOKEN=secret", "Reset Token"),
    ],
)
def test_a_token_that_is_almost_in_place_is_pointed_out_but_never_shown(file, text, advice):
    Path(file).write_text(text)
    status, output = blackjack("bot")
    assert (status, advice in output) == (78, True)
    assert "secret" not in output
    assert "aaaa" not in output


def test_the_bare_command_points_it_out_too_and_still_plays(monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", "secret")
    status, output = blackjack()
    assert (status, "has BOT_TOKEN" in output, "Chips" in output) == (0, True, True)


def test_a_new_casino_is_announced_once():
    assert ["new, empty casino" in blackjack("play")[1] for _ in range(2)] == [True, False]


def test_a_panel_that_runs_one_file_gets_the_bot_and_never_the_terminal_game():
    result = subprocess.run([sys.executable, ROOT / "main.py"], capture_output=True, text=True)
    assert (result.returncode, "There is no token" in result.stderr) == (78, True)
