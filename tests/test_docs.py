"""The manual says what the product does."""

import re
from pathlib import Path

import pytest
import typer

from bot.app import BlackjackBot
from bot.cli.app import app
from bot.settings import READERS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


async def test_each_command_and_setting_is_described(casino):
    for command in BlackjackBot(casino).tree.get_commands():
        assert f"`/{command.name}" in read("commands.md")
        for subcommand in getattr(command, "commands", ()):
            assert f"`{subcommand.name}`" in read("casino.md") + read("moderation.md")
    for name in typer.main.get_command(app).commands:
        assert re.search(f"`(blackjack )?{name}", read("commands.md"))
    for setting in READERS:
        assert f"`{setting}`" in read("operations.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
