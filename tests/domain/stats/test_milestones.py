import pytest

from domain import Game, HumanPlayer, Stock, chips
from domain.stats.milestones import milestones_of
from tests.support.cards import cards


@pytest.mark.parametrize(
    ("dealt", "moves", "seats", "reached"),
    [
        ("10 10 10 9", "stand", 1, ""),
        ("AS 9 JS 7", "", 1, "blackjack spade_blackjack"),
        ("A 10 K A", "", 1, "blackjack tied_blackjack"),
        ("2 10 2 7 3 3 4 4", "hit hit hit hit stand", 1, "six_cards"),
        ("2 10 2 9 3 3 4 4", "hit hit hit hit stand", 1, ""),
        ("7 10 7 9 7", "hit", 1, "three_sevens"),
        ("A 10 A 9 K Q", "split", 1, "split_aces"),
        ("8 10 8 7 8 8 10 10 10 10", "split split split" + " stand" * 4, 1, "four_hands"),
        ("10 2 9 2 3 4 5 10", "stand", 1, "late_bust"),
        ("10 10 10 10 9 9 9 8", "stand", 3, "table_wins"),
        ("10 10 10 10 9 9 8 8", "stand", 3, ""),
    ],
)
def test_what_the_first_seat_reached(dealt, moves, seats, reached):
    game = Game(Stock(cards(dealt), decks=8))
    players = [HumanPlayer(str(number)) for number in range(seats)]
    for player in players:
        game.bet(player, chips(10))
    game.deal()
    for player in players:
        for move in moves.split():
            game.play(player, move)
    assert game.is_over
    assert milestones_of(game, game.seats[0], wins_in_a_row=1) == reached.split()
