"""Each refusal that the public interface can raise reads as a sentence with the way out."""

import pytest

from domain import Card, Game, HumanPlayer, Move, OutOfCards, Refusal, Rules, Stock, chips
from domain.errors import IllegalMove, Obstacle
from tests.support.cards import dealt


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **options)
    return str(raised.value)


@pytest.mark.parametrize(
    ("amount", "way_out"),
    [(25, "chips(25)"), (5, "chips(5)"), (12345, "chips(12345)"), (2.5, "chips(10)"), (0, "zero")],
)
def test_a_bad_bet_shows_how_to_write_a_good_one(amount, way_out):
    assert way_out in refusal(Game(Stock()).bet, HumanPlayer(), amount)


def test_a_step_that_is_too_early_or_repeated_names_the_way_out():
    game, alice = Game(Stock()), HumanPlayer()
    assert "Call game.bet" in refusal(game.deal)
    assert "Call game.bet" in refusal(game.play, alice, Move.HIT)
    game.bet(alice, chips(5))
    assert "already bet 5 chips" in refusal(game.bet, alice, chips(10))
    assert "Call game.deal()" in refusal(game.play, alice, Move.HIT)
    for _ in range(6):
        game.bet(HumanPlayer(), chips(5))
    assert "Start another Game" in refusal(game.bet, HumanPlayer(), chips(5))


def test_a_step_that_is_too_late_names_the_way_out():
    game, alice, bob = dealt("10 10 10 9 9 9", names=["Alice", "Bob"])
    assert "make a new one" in refusal(game.deal)
    game.play(alice, Move.STAND)
    assert "Let the other players move" in refusal(game.play, alice, Move.HIT)
    game.play(bob, Move.STAND)
    assert "make a new Game" in refusal(game.play, alice, Move.HIT)


def test_a_refused_move_is_named_with_its_reason():
    game, alice = dealt("10 10 6 9")
    assert refusal(game.play, alice, Move.SPLIT) == (
        'The move "split" is not allowed: the two cards differ in value. '
        "Choose from game.legal_moves(player)."
    )
    too_dear = refusal(game.play, alice, Move.DOUBLE, chips(40))
    assert "needs 100 chips, and the player has 40" in too_dear


def test_each_obstacle_has_a_reason_of_its_own():
    assert len({str(IllegalMove(Move.HIT, obstacle)) for obstacle in Obstacle}) == len(Obstacle)


def test_a_bad_card_or_rule_says_what_would_do():
    assert "such as AS or 10H" in refusal(Card.parse, "ace")
    assert refusal(Rules, decks=9) == "The rule decks cannot be 9. Use an int from 1 to 8."
    assert "Choose from stand, hit." in refusal(Rules, soft17=True)
    assert "Choose from decks, soft17" in refusal(Rules().changed, ["deck=2"])


def test_a_bet_straight_from_the_prompt_is_told_to_use_chips():
    game = Game(Stock())
    with pytest.raises(TypeError, match=r"Convert it with chips\('10'\)"):
        game.bet(HumanPlayer(), "10")
    assert not game.seats


@pytest.mark.parametrize("text", ["ten", "", "$5"])
def test_text_that_is_no_number_of_chips_says_so(text):
    with pytest.raises(ValueError, match=r"is not a number. Use digits"):
        chips(text)


def test_a_float_is_refused_only_if_it_is_finer_than_a_tenth():
    assert [chips(tenths / 10) for tenths in range(100)] == list(range(100))
    with pytest.raises(ValueError, match="Round it first"):
        chips(0.25)


def test_a_mistyped_move_lists_the_moves():
    game, alice = dealt("10 10 6 9")
    with pytest.raises(ValueError, match=r"'h' is not a valid Move. Choose from hit, stand"):
        game.play(alice, "h")


def test_a_person_with_no_ask_function_is_shown_both_ways_to_play():
    with pytest.raises(TypeError, match=r"HumanPlayer\(name, ask\).*game.play"):
        HumanPlayer().pick_card()


def test_a_callers_own_shoe_keeps_its_own_message():
    assert str(OutOfCards("My shoe is done.")) == "My shoe is done."
