import re

import pytest

from bot.features.coach.screens.rules import rule_sentences, settings_sentences
from bot.features.help.screens import help_screen
from domain import Rules, chips
from domain.economy.server_settings import ServerSettings


def help_text(**settings):
    return "\n".join(map(str, help_screen(ServerSettings(**settings)).parts))


@pytest.mark.parametrize(
    ("move", "settings"),
    [
        ("Double", {"rules": Rules(double="off")}),
        ("Split", {"rules": Rules(max_hands=1)}),
        ("Surrender", {"rules": Rules(surrender="off")}),
        ("Hint", {"hints": False}),
    ],
)
def test_help_teaches_only_the_moves_of_this_server(move, settings):
    assert f"**{move}**" in help_text()
    assert f"**{move}**" not in help_text(**settings)


def test_the_example_bet_is_one_that_the_server_takes():
    assert "`/blackjack bet:50`" in help_text()
    assert "`/blackjack bet:2000`" in help_text(min_bet=chips(2000))


@pytest.mark.parametrize(("payout", "win"), [("3:2", 15), ("6:5", 12), ("1:1", 10)])
def test_the_rules_and_help_teach_each_casino_word_that_they_use(payout, win):
    rules = Rules(payout=payout, soft17="hit", double="9-11")
    for text in (help_text(rules=rules), " ".join(settings_sentences(ServerSettings(rules=rules)))):
        assert f"pays {payout.replace(':', ' to ')}: a bet of 10 wins {win}." in text
        assert "A tie is called a push" in text and text.lower().count("push") == 1
        assert not re.search(r"soft|hard|peek|natural|\d:\d", text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (Rules(), "Double on any first two cards. You may double after a split."),
        (
            Rules(double="10-11", das=False),
            "Double on 10 or 11 with no ace. No doubling after a split.",
        ),
        (Rules(double="9-11", max_hands=1), "Double on 9, 10 or 11 with no ace."),
        (Rules(double="off"), "No doubling."),
    ],
)
def test_doubling_after_a_split_is_named_only_where_both_are_allowed(rules, sentence):
    assert sentence in rule_sentences(rules)
