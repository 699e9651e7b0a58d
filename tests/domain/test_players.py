import pytest

from domain import ComputerPlayer, Game, HumanPlayer, Stock, chips
from tests.support.cards import cards, hand


@pytest.mark.parametrize(
    ("text", "draws"), [("K 6", True), ("A 5", True), ("K 7", False), ("A 6", False)]
)
def test_the_computer_draws_on_16_or_less(text, draws):
    computer = ComputerPlayer()
    computer.hand = hand(text)
    assert computer.pick_card() is draws


def test_a_person_is_shown_their_hand_and_asked_until_they_stand():
    asked = []

    def ask(held):
        asked.append(held.value)
        return held.value < 19

    game, alice = Game(Stock(cards("10 10 2 8 5 2"))), HumanPlayer("Alice", ask)
    game.bet(alice, chips(10))
    game.deal()
    game.play_turn(alice)
    assert asked == [12, 17, 19]
    assert game.net(alice) == chips(10)


def test_cards_are_transferred_from_the_top_of_the_stock():
    game, computer = Game(Stock()), ComputerPlayer()
    game.transfer_cards(computer, 3)
    assert (str(computer.hand), len(game.stock)) == ("A♠ 2♠ 3♠", 49)
