"""The examples in docs/library.md run as the page shows.

`.ci/run` also runs this file against the installed wheel, so it imports nothing from `tests`.
"""

import doctest
import json
import os
import re
import subprocess
import sys
from math import hypot
from pathlib import Path

import pytest

import domain

PAGE = Path(__file__).parents[1] / "docs" / "library.md"
TEXT = PAGE.read_text(encoding="utf-8")
GAME, SHUFFLE, HI_LO = re.findall(r"```python\n(.*?)```", TEXT, re.DOTALL)
IN_ORDER, SHUFFLED = re.findall(r"\$ python game.py\n(.*?)```", TEXT, re.DOTALL)
ANSWER = re.compile(r"(?<=\? )[yn]\n")


def python(folder, *arguments, typed=""):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(domain.__file__).parents[1]), "PYTHONUTF8": "1"},
        input=typed,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


@pytest.mark.parametrize(
    ("source", "shown"),
    [(GAME, IN_ORDER), (GAME.replace("stock = Stock()\n", SHUFFLE), SHUFFLED)],
    ids=["in order", "shuffled"],
)
def test_the_game_plays_as_shown(source, shown, tmp_path):
    (tmp_path / "game.py").write_text(source, encoding="utf-8")
    typed = "".join(ANSWER.findall(shown))
    assert python(tmp_path, "game.py", typed=typed) == ANSWER.sub("", shown)


def test_the_stacked_round_plays_as_shown():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_hi_lo_beats_flat_betting_by_more_than_three_standard_errors(tmp_path):
    (tmp_path / "hilo.py").write_text(HI_LO, encoding="utf-8")
    # Counting gains most with one deck, so far fewer rounds are needed than on the page.
    command = "-m bot simulate --rounds 100000 --seed 1 --rule decks=1 --json --strategy"
    counter, flat = (
        json.loads(python(tmp_path, *command.split(), name)) for name in ("hilo.py", "coach")
    )
    error = hypot(counter["stderr_percent"], flat["stderr_percent"])
    assert counter["return_percent"] - flat["return_percent"] > 3 * error


def test_each_public_name_is_described():
    assert [name for name in domain.__all__ if f"`{name}`" not in TEXT] == []
