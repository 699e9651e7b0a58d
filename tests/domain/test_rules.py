import re
from pathlib import Path

import pytest

from domain import Rules, chips, errors
from domain.economy.server_settings import BetOutOfLimits, LimitsCross, ServerSettings
from domain.rules import ALLOWED


def test_the_manual_lists_each_rule_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \|", manual, re.MULTILINE)
    assert ["=".join(row) for row in rows] == Rules().settings()


def test_each_allowed_value_reads_back_as_it_was_set():
    for name, values in ALLOWED.items():
        for value in values:
            assert f"{name}={value}" in Rules().changed([f"{name}={value}"]).settings()


def test_a_rule_reads_as_people_type_it():
    assert Rules().changed(["Max-Hands = 2", "DAS=no"]) == Rules(max_hands=2, das=False)


@pytest.mark.parametrize(
    "setting", ["decks=0", "decks=9", "decks=²", "decks", "das=2", "penetration=86", "payout=2:1"]
)
def test_a_value_outside_a_rules_choices_is_refused(setting):
    with pytest.raises(errors.BadRuleValue):
        Rules().changed([setting])


def test_an_unknown_rule_is_refused():
    with pytest.raises(errors.UnknownRule):
        Rules().changed(["jokers=2"])


@pytest.mark.parametrize(("limit", "beyond"), [(10, 9), (10_000, 10_001)])
def test_a_bet_may_reach_a_limit_but_not_pass_it(limit, beyond):
    ServerSettings().check_bet(chips(limit))
    with pytest.raises(BetOutOfLimits):
        ServerSettings().check_bet(chips(beyond))
    assert ServerSettings().nearest_bet(chips(beyond)) == chips(limit)


def test_the_limits_may_not_cross():
    with pytest.raises(LimitsCross):
        ServerSettings(min_bet=chips(11), max_bet=chips(10))
