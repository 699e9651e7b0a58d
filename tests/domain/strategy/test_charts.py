"""The edges are from Eric Farmer's blackjack analyzer (github.com/possibly-wrong/blackjack)."""

import pytest

from domain import Rules
from domain.strategy.charts import chart, expected_return


def rows(section):
    return {label: " ".join(cells) for label, cells in section}


def test_the_default_rules_have_the_published_edge():
    assert 100 * expected_return(Rules()) == pytest.approx(-0.3303, abs=0.002)


def test_the_default_rules_give_basic_strategy():
    best = chart(Rules())
    assert rows(best.hard) == {
        "5-8": "H H H H H H H H H H",
        "9": "H D D D D H H H H H",
        "10": "D D D D D D D D H H",
        "11": "D D D D D D D D D H",
        "12": "H H S S S H H H H H",
        "13-14": "S S S S S H H H H H",
        "15": "S S S S S H H H R H",
        "16": "S S S S S H H R R R",
        "17+": "S S S S S S S S S S",
    }
    assert rows(best.soft)["A,7"] == "S Ds Ds Ds Ds S S H H H"
    assert rows(best.pairs)["4,4"] == "H H H P P H H H H H"
    assert rows(best.pairs)["9,9"] == "P P P P P S P P S S"
    assert rows(best.pairs)["10,10"] == "S S S S S S S S S S"


def test_the_edge_and_the_chart_follow_the_rules():
    rules = Rules(decks=1, soft17="hit", das=False, surrender="off", payout="6:5")
    assert 100 * expected_return(rules) == pytest.approx(-1.5469, abs=0.002)
    assert rows(chart(rules).hard)["11"] == "D D D D D D D D D D"
    assert "R" not in "".join(rows(chart(rules).hard).values())
