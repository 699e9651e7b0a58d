import pytest

from domain import Move, best_move, chips
from tests.support.cards import dealt


@pytest.mark.parametrize(
    ("text", "rules", "move"),
    [
        ("10 10 6 7", {}, Move.SURRENDER),
        ("10 10 6 7", {"surrender": "off"}, Move.HIT),
        ("6 6 5 7", {}, Move.DOUBLE),
        ("10 A 10 7", {}, Move.NO_INSURANCE),
    ],
)
def test_the_best_move_follows_the_hand_and_the_rules(text, rules, move):
    game, alice = dealt(text, **rules)
    assert best_move(game.situation(alice), game.rules) is move


def test_the_best_move_is_one_that_the_player_can_afford():
    game, alice = dealt("6 6 5 7")
    assert best_move(game.situation(alice, funds=chips(99)), game.rules) is Move.HIT


def test_a_finished_hand_has_no_best_move():
    game, alice = dealt("A 6 K 7")
    with pytest.raises(ValueError, match="no move to make"):
        best_move(game.situation(alice), game.rules)


@pytest.mark.parametrize("text", ["A 6 7 7", "A 6 A 7", "10 6 2 7", "A 6 K 7"])
def test_a_situation_has_the_total_of_its_hand(text):
    game, alice = dealt(text)
    situation = game.situation(alice)
    assert (situation.total, situation.is_soft) == (alice.hand.value, alice.hand.is_soft)
