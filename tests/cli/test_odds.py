import json

import pytest

from tests.support.command_line import run


def as_json(*arguments):
    return json.loads(run("odds", *arguments, "--json").stdout)


def test_json_holds_the_return_of_each_legal_move():
    assert as_json("10H 6S", "10D") == pytest.approx(
        {"stand": -0.540954, "hit": -0.534676, "double": -1.069351, "surrender": -0.5}, abs=1e-6
    )


def test_suits_may_be_left_out():
    assert run("odds", "10 6", "10").stdout == run("odds", "10H 6S", "10D").stdout
    assert as_json("a,7h", "t", "--seen", "5 5") == as_json("AS 7H", "TD", "--seen", "5H 5S")
    assert "split" in as_json("8 8", "8", "--rule", "decks=1", "--seen", "10 " * 16)


def test_rules_and_the_length_of_the_hand_limit_the_moves():
    assert set(as_json("8H 8S", "AD", "--rule", "surrender=off", "--rule", "double=off")) == {
        "stand",
        "hit",
        "split",
    }
    assert set(as_json("10H 2S 4C", "10D")) == {"stand", "hit"}
    assert as_json("AH KS", "10D") == {"stand": 1.5}


def test_seen_fives_turn_a_hit_into_a_stand():
    values = as_json("10H 6S", "10D", "--seen", "5H 5S")
    assert values["stand"] > values["hit"]
    assert values == as_json("10H 6S", "10D", "--seen", "5H", "--seen", "5S")


def test_text_is_plain_and_puts_the_best_move_first():
    assert run("odds", "10♥ 6♠", "K♦").stdout == (
        "10 6 (16) against K\n"
        "Expected return per chip bet, given that the dealer has no blackjack:\n"
        "  Surrender -0.5000  best\n"
        "  Hit       -0.5347\n"
        "  Stand     -0.5410\n"
        "  Double    -1.0694\n"
    )


def test_insurance_is_advised_only_when_the_shoe_is_rich_in_tens():
    assert "decline it" in run("odds", "10H 9S", "AD", "--rule", "decks=1").stdout
    assert "take it" in run("odds", "8H 9S", "AD", "--rule", "decks=1", "--seen", "2H 3H").stdout


def test_the_chart_has_its_three_parts_and_the_edge():
    lines = [line.split() for line in run("odds", "--chart").stdout.splitlines()]
    assert [line[0] for line in lines if line[-2:] == ["10", "A"]] == ["Hard", "Soft", "Pairs"]
    assert ["16", *"SSSSSHHRRR"] in lines
    assert (lines[-1][0], lines[-1][-1]) == ("House", "0.330%")


def test_the_chart_as_json():
    found = as_json("--chart")
    assert found["soft"]["A,7"]["3"] == "Ds"
    assert found["return_percent"] == pytest.approx(-0.33, abs=0.01)


NEARLY_A_DECK = " ".join(rank + suit for rank in "A2345789TJQK" for suit in "SHDC")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give your hand and the dealer's upcard"),
        (["10H 6S"], "Give your hand and the dealer's upcard"),
        (["10H", "6S"], "at least two cards"),
        (["10H 6S KD", "5C"], "bust at 26"),
        (["10H 6S", "5C 5D"], "one card, not 2"),
        (["10 11", "5"], "'11' is not a card"),
        (["10 6", "5X"], "'5X' is not a card"),
        (["A A A A", "A", "--rule", "decks=1"], "The shoe holds only 4 aces"),
        (["10H 6S", ""], "one card, not 0"),
        (["AH AS AD AC", "AH", "--rule", "decks=1"], "AH 2 times, and the shoe holds only 1"),
        (["10H 6S", "5C", "--seen", "5H " * 300], "5H 300 times, and the shoe holds only 6"),
        (["6H 6S", "6C", "--rule", "decks=1", "--seen", NEARLY_A_DECK], "could run out"),
        (["10H 6S", "5C", "--chart"], "Leave out the cards"),
        (["--chart", "--seen", "5H"], "Leave out the cards"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    result = run("odds", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
