"""Cards are in dealing order: each seat, the upcard, each seat, the hole card, then the draws."""

import pytest

from domain import Game, HumanPlayer, Move, Stock, chips, errors
from domain.errors import Obstacle
from tests.support.cards import dealt


def played(text, moves="", **options):
    game, alice = dealt(text, **options)
    for move in filter(None, moves.split(", ")):
        game.play(alice, move)
    return game, alice


def balance(text, moves="", **options):
    """From 1,000 chips and a bet of 100."""
    game, alice = played(text, moves, **options)
    return 1000 + game.net(alice) / chips(1)


def obstacle(move, text, moves="", **options):
    game, alice = played(text, moves, **options)
    before = game.view(), len(game.stock)
    with pytest.raises(errors.IllegalMove) as raised:
        game.play(alice, move)
    assert move not in game.legal_moves(alice)
    assert (game.view(), len(game.stock)) == before
    return raised.value.obstacle


def outcomes(game):
    return [hand.outcome for hand in game.view().seats[0].hands]


def test_cards_go_to_each_seat_then_the_dealer_twice_over():
    game, alice, bob = dealt("2♠ 3♠ 4♠ 5♠ 6♠ 7♠", names=["Alice", "Bob"])
    assert (str(alice.hand), str(bob.hand)) == ("2♠ 5♠", "3♠ 6♠")
    assert (game.view().dealer.cards, game.view().dealer.total) == (("4♠", "??"), 4)


def test_each_ace_drops_to_one_and_21_stands_by_itself():
    game, alice = dealt("A 9 A 8 10 9")
    assert (alice.hand.value, alice.hand.is_soft) == (12, True)
    game.play(alice, Move.HIT)
    assert (alice.hand.value, alice.hand.is_soft) == (12, False)
    game.play(alice, Move.HIT)
    assert game.net(alice) == chips(100)


def test_the_dealer_hits_soft_17_only_under_that_rule():
    assert balance("10 A 8 6 4", "no insurance, stand") == 1100
    assert balance("10 A 8 6 4", "no insurance, stand", soft17="hit") == 900
    assert balance("10 10 8 7 4", "stand", soft17="hit") == 1100


def test_a_dealers_natural_ends_the_round_at_the_deal():
    assert balance("6 K 5 A") == 900


@pytest.mark.parametrize(("payout", "after"), [("3:2", 1037.5), ("6:5", 1030), ("1:1", 1025)])
def test_a_natural_is_paid_exactly_on_an_odd_bet(payout, after):
    assert balance("A 9 K 7", bet=25, payout=payout) == after


@pytest.mark.parametrize(
    ("text", "moves", "net"),
    [("A 6 K 10 10", "", 150), ("10 6 6 10 10 10", "hit", -100), ("10 6 6 9 10", "surrender", -50)],
)
def test_the_dealer_draws_nothing_when_no_hand_depends_on_it(text, moves, net):
    game, alice = played(text, moves)
    assert (len(game.dealer.hand), game.net(alice)) == (2, chips(net))


def test_a_bust_loses_though_the_dealer_then_busts_against_a_neighbour():
    game, alice, bob = dealt("10 10 6 6 3 10 10 10", names=["Alice", "Bob"])
    game.play(alice, Move.HIT)
    game.play(bob, Move.STAND)
    assert (game.net(alice), game.net(bob)) == (chips(-100), chips(100))


def test_a_natural_beats_the_dealers_drawn_21():
    game, alice, bob = dealt("A 10 6 K 10 5 10", names=["Alice", "Bob"])
    game.play(bob, Move.STAND)
    assert (game.dealer.hand.value, game.net(alice)) == (21, chips(150))


@pytest.mark.parametrize(
    ("text", "moves"), [("A K K A", ""), ("5 6 6 5 10 10", "hit"), ("10 10 9 9", "stand")]
)
def test_a_tie_is_a_push(text, moves):
    game, alice = played(text, moves)
    assert (outcomes(game), game.net(alice)) == (["push"], 0)


def test_the_view_announces_what_is_paid():
    game, alice = played("10 10 10 9", "stand")
    (seat,) = game.view().seats
    assert seat.net == seat.hands[0].net == game.net(alice) == chips(100)


def test_the_hole_card_does_not_show_after_a_hit():
    assert played("5 9 4 K 2", "hit")[0].view() == played("5 9 4 7 2", "hit")[0].view()


def test_the_offer_of_insurance_does_not_give_a_natural_away():
    assert played("5 A 4 K")[0].view() == played("5 A 4 7")[0].view()


def test_a_double_takes_one_card_for_twice_the_stake():
    assert balance("6 6 5 10 9 K", "double") == 1200
    assert balance("6 10 5 10 2 K", "double") == 800


def test_nobody_doubles_into_a_dealers_natural():
    assert obstacle("double", "6 A 5 K") is Obstacle.INSURANCE_FIRST
    assert balance("6 A 5 K", "no insurance") == 900


def test_a_double_needs_two_cards():
    assert obstacle("double", "2 9 3 9 5", "hit") is Obstacle.NOT_FIRST_TWO_CARDS


@pytest.mark.parametrize(
    ("rule", "totals"),
    [
        ("any", ["5 3", "5 4", "6 4", "6 5", "7 5", "A 8", "A 9"]),
        ("9-11", ["5 4", "6 4", "6 5"]),
        ("10-11", ["6 4", "6 5"]),
        ("off", []),
    ],
)
def test_doubling_limits_mean_hard_totals(rule, totals):
    for pair in ["5 3", "5 4", "6 4", "6 5", "7 5", "A 8", "A 9"]:
        game, alice = dealt("{} 9 {} 9".format(*pair.split()), double=rule)
        assert (Move.DOUBLE in game.legal_moves(alice)) == (pair in totals)


def test_doubling_after_a_split_is_a_house_rule():
    assert balance("8 9 8 10 3 10 2", "split, double, stand") == 1100
    assert obstacle("double", "8 9 8 10 3", "split", das=False) is Obstacle.AFTER_SPLIT


def test_split_aces_get_one_card_each_and_21_is_no_natural():
    game, alice = played("A 9 A 10 K 5", "split")
    assert (outcomes(game), game.net(alice)) == (["win", "lose"], 0)


def test_any_two_cards_of_equal_value_split():
    assert balance("K 9 10 10 Q J", "split, stand, stand") == 1200
    assert obstacle("split", "K 9 9 10") is Obstacle.NOT_A_PAIR


def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    game, _ = played("8♠ 9 8♥ 10 2♣", "split")
    hands = [(hand.cards, hand.is_active) for hand in game.view().seats[0].hands]
    assert hands == [(("8♠", "2♣"), True), (("8♥",), False)]


def test_each_split_hand_is_played_and_paid_by_itself_after_a_bust_or_a_21():
    game, alice = played(
        "8 10 8 8 8 8 K K 3 10 10 9", "split, split, split, hit, hit, stand, stand"
    )
    assert (outcomes(game), game.net(alice)) == (["bust", "win", "push", "lose"], chips(-100))


def test_splitting_stops_at_the_most_hands():
    assert obstacle("split", "8 9 8 9 8 8 8", "split, split, split") is Obstacle.TOO_MANY_HANDS
    assert obstacle("split", "8 9 8 9 8", "split", max_hands=2) is Obstacle.TOO_MANY_HANDS
    assert obstacle("split", "8 9 8 9", max_hands=1) is Obstacle.RULE_IS_OFF


def test_aces_split_again_only_under_that_rule():
    assert balance("A 9 A 10 A 9", "split") == 1000
    assert balance("A 9 A 10 A 9 9 9", "split, split", resplit_aces=True) == 1300
    assert obstacle("hit", "A 9 A 10 A", "split", resplit_aces=True) is Obstacle.SPLIT_ACES


def test_insurance_costs_half_the_bet_and_pays_two_to_one():
    assert balance("10 A 9 K", "insurance") == 1000
    assert balance("10 A 9 7", "insurance, stand") == 1050
    assert balance("10 A 9 7", "insurance, stand", bet=15) == 1007.5


def test_insuring_a_natural_is_even_money():
    assert balance("A A K 9", "insurance") == balance("A A K Q", "insurance") == 1100
    assert balance("A A K 9", "no insurance") == 1150


def test_insurance_is_offered_only_against_an_ace():
    assert obstacle("insurance", "10 K 9 7") is Obstacle.NO_INSURANCE_OFFERED


def test_surrender_costs_half_the_bet():
    assert balance("10 10 6 9", "surrender") == 950
    assert balance("10 A 6 9", "insurance, surrender", bet=15) == 985


def test_surrender_is_only_the_first_move_after_the_peek():
    assert obstacle("surrender", "10 A 6 K") is Obstacle.INSURANCE_FIRST
    assert obstacle("surrender", "10 10 4 9 2", "hit") is Obstacle.NOT_FIRST_TWO_CARDS
    assert obstacle("surrender", "8 10 8 9 7", "split") is Obstacle.AFTER_SPLIT
    assert obstacle("surrender", "10 10 6 9", surrender="off") is Obstacle.RULE_IS_OFF


def test_a_finished_round_takes_no_move():
    with pytest.raises(errors.RoundOver):
        played("10 10 10 9 5", "stand, hit")


@pytest.mark.parametrize("amount", ["0", "-5", "10.5"])
def test_a_bet_is_a_positive_number_of_whole_chips(amount):
    with pytest.raises(errors.BadBet):
        Game(Stock()).bet(HumanPlayer(), chips(amount))


def test_a_game_seats_seven_players_once_each():
    game, players = Game(Stock()), [HumanPlayer() for _ in range(7)]
    for player in players:
        game.bet(player, chips(10))
    with pytest.raises(errors.AlreadyBet):
        game.bet(players[0], chips(10))
    with pytest.raises(errors.TableFull):
        game.bet(HumanPlayer(), chips(10))
