import json

import pytest

from tests.support.command_line import run


def simulate(arguments):
    return run("simulate", *arguments.split())


def as_json(arguments):
    return json.loads(simulate(f"{arguments} --json").stdout)


def test_json_holds_the_three_figures_and_a_pipe_gets_no_progress_bar():
    result = simulate("--rounds 100 --seed 1 --json")
    figures = json.loads(result.stdout)
    assert list(figures) == ["rounds", "return_percent", "stderr_percent"]
    assert figures["rounds"] == 100
    assert 9 < figures["stderr_percent"] < 14
    assert result.stderr == ""


def test_the_seed_decides_the_result():
    first, again, other = (
        as_json(f"--rounds 500 --strategy computer --seed {seed}") for seed in (1, 1, -1)
    )
    assert first == again != other


def test_the_strategy_decides_the_result():
    assert as_json("--rounds 100 --seed 1") != as_json("--rounds 100 --seed 1 --strategy computer")


def test_a_poorer_payout_lowers_the_return_on_the_same_cards():
    same_cards = "--rounds 500 --strategy computer --seed 1"
    poorer = as_json(f"{same_cards} --rule payout=1:1")
    assert poorer["return_percent"] < as_json(same_cards)["return_percent"]


def test_a_run_without_a_seed_names_the_one_that_repeats_it():
    text = simulate("--rounds 500 --strategy computer").stdout
    seed = text.split("seed ")[1].split()[0]
    assert simulate(f"--rounds 500 --strategy computer --seed {seed}").stdout == text


def test_one_round_has_no_standard_error():
    assert as_json("--rounds 1 --seed 1")["stderr_percent"] is None
    assert "unknown after one round" in simulate("--rounds 1 --seed 1").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--rounds 0", "--rounds must be from 1"),
        ("--rounds -5", "--rounds must be from 1"),
        (f"--rounds {10**30}", "--rounds must be from 1"),
        ("--strategy martingale", "Choose coach or computer"),
        ("--strategy missing.py", "There is no file called missing.py"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    result = simulate(arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
