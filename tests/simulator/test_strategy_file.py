"""Strategy files as students write them, played through the command and real worker processes."""

import json
from pathlib import Path

import pytest

from bot.simulator import runs
from domain import Rules
from tests.support.command_line import run

BET = "def bet(seen, rules):\n    "
MOVE = "from domain import Move\ndef move(situation, seen, rules):\n    "


def simulate(strategy, *options):
    return run("simulate", "--rounds", "30", "--seed", "1", "--strategy", strategy, *options)


def play(source, *options):
    Path("mine.py").write_text(source, encoding="utf-8")
    return simulate("mine.py", *options)


def figures(result):
    return json.loads(result.stdout)


@pytest.mark.parametrize("bet", ["7", "7.0"])
def test_without_move_the_coach_plays(bet):
    coach = figures(simulate("coach", "--json"))
    assert figures(play(BET + f"return {bet}", "--json")) == pytest.approx(coach)


def test_without_bet_the_bet_is_flat_and_a_move_may_be_its_name():
    source = MOVE + (
        'if Move.INSURANCE in situation.moves: return "no insurance"\n'
        '    return "hit" if situation.total <= 16 else Move.STAND'
    )
    assert figures(play(source, "--json")) == figures(simulate("computer", "--json"))


def test_the_text_names_the_file_and_the_average_bet():
    text = play(BET + "return 5").stdout
    assert "with the strategy in mine.py and seed 1\nAverage bet: 5.00 chips\n" in text


def test_what_the_file_prints_stays_out_of_the_results(capfd):
    result = play('print("loading")\n' + BET + 'print("betting")\n    return 1', "--json")
    printed = capfd.readouterr()
    assert figures(result)["rounds"] == 30
    assert (printed.out, printed.err.split()) == ("", ["loading"] + ["betting"] * 30)


def test_a_file_from_notepad_may_import_its_neighbour_and_have_a_main_block():
    Path("my work").mkdir()
    Path("my work/sizes.py").write_text("SIZE = 3")
    source = f"import sizes\n{BET}return sizes.SIZE\nif __name__ == '__main__':\n    1 / 0"
    Path("my work/Mine.py").write_text(source, encoding="utf-8-sig", newline="\r\n")
    assert "Average bet: 3.00" in simulate("my work/Mine.py").stdout


def test_changing_seen_changes_nothing():
    counts = BET + "count = len(seen)\n    {}\n    return 1 + count"
    spoiler = "[card.flip() for card in seen], seen.clear()"
    assert play(counts.format(spoiler)).stdout == play(counts.format("pass")).stdout != ""


def test_a_file_with_state_and_chance_repeats_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(runs, "BATCH", 10)
    path = Path("mine.py")
    path.write_text(
        f"import random\nbets = []\n{BET}bets.append(random.randint(1, 9))\n    return sum(bets)"
    )
    monkeypatch.setattr(runs, "_usable_cores", iter([1, 2]).__next__)
    alone, shared = (list(runs.running_totals(Rules(), path, 50, 7)) for _ in range(2))
    assert alone == shared


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def bet(seen, rules)\n    return 1", "mine.py, line 1: SyntaxError: expected ':'"),
        ("def Bet(seen, rules): return 1", "must define bet(seen, rules), move(situation"),
        ("bet = 5", "bet must be a function"),
        ("def bet(seen): return 1", "2 were given. The forms are bet(seen, rules) and"),
        ("import missing", "line 1: ModuleNotFoundError: No module named 'missing'"),
        ("import sys\nsys.exit()", "line 2: SystemExit"),
        ("import os\nos._exit(3)", "The process that ran mine.py died"),
        (BET + "return 1 / len(seen)", "mine.py, line 2: ZeroDivisionError"),
        (BET + "return bet(seen, rules)", "line 2: RecursionError"),
        (BET + "return int(input())", "line 2: EOFError"),
        (BET + "return 0", "bet() returned 0. A bet must be a whole number of chips from 1"),
        (BET + "return 2.5", "bet() returned 2.5."),
        (BET + "return True", "bet() returned True."),
        (BET + "return '5'", "bet() returned '5'."),
        (BET + "return float('nan')", "bet() returned nan."),
        (BET + "return 10**13", "bet() returned 10000000000000."),
        (BET + "return 10**5000", "bet() returned a huge number."),
        (BET + "pass", "bet() returned None."),
        (MOVE + "return Move.SPLIT", "move() returned Move.SPLIT for "),
        (MOVE + "return 'H'", "one of situation.moves: Move.HIT, Move.STAND"),
        (MOVE + "return Move.hit", "line 3: AttributeError"),
    ],
)
def test_a_fault_in_the_file_is_named_in_one_short_line(source, cause):
    result = play(source, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1 and len(result.stderr) < 200


def test_a_file_in_utf_16_is_refused_with_the_way_out():
    Path("mine.py").write_text(BET + "return 1", encoding="utf-16")
    assert "Save the file as UTF-8." in simulate("mine.py").stderr


def test_a_fault_in_a_neighbour_is_placed_there():
    Path("sizes.py").write_text("\n\nSIZE = oops")
    assert play("import sizes").stderr.startswith("sizes.py, line 3: NameError")


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr(runs, "FILE_BATCH_SECONDS", 1)
    result = play(BET + "while True: pass")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Look for a loop that never ends" in result.stderr
