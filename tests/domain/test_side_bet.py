from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from domain import Card, Game, HumanPlayer, Move, Refusal, Rules, Stock, chips
from domain.cards import NEW_DECK
from domain.seats import Outcome
from domain.side_bet import PAYS, SideHand, chances, house_edge, side_hand
from domain.stats.history import PlayedHand, PlayedSeat
from domain.stats.player_stats import PlayerStats
from tests.support.cards import cards

# By decks: the ways to make each line of the pay table, all ways, and the house edge in percent.
REFERENCE = {
    1: ((0, 48, 52, 720, 1096), 22100, 18.2081),
    2: ((0, 384, 728, 5760, 10016), 182104, 11.1672),
    3: ((52, 1296, 2808, 19440, 35208), 620620, 8.0719),
    4: ((208, 3072, 7072, 46080, 85120), 1478256, 6.3902),
    5: ((520, 6000, 14300, 90000, 168200), 2895620, 5.3391),
    6: ((1040, 10368, 25272, 155520, 292896), 5013320, 4.6210),
    7: ((1820, 16464, 40768, 246960, 467656), 7971964, 4.0996),
    8: ((2912, 24576, 61568, 368640, 700928), 11912160, 3.7039),
}


def dealt(text, side=10):
    game, alice = Game(Stock(cards(text), decks=8)), HumanPlayer(ask=lambda hand: False)
    game.bet(alice, chips(100), side=chips(side))
    game.deal()
    return game, alice


@pytest.fixture(scope="module")
def each_hand():
    """Each three-card hand's line, and how many copies it has of each of its cards."""
    hands = combinations_with_replacement([Card(*kind) for kind in NEW_DECK], 3)
    return [(side_hand(*hand), Counter(hand).values()) for hand in hands]


@pytest.mark.parametrize("decks", REFERENCE)
def test_each_three_card_hand_is_counted_as_in_the_reference(each_hand, decks):
    lines, all_ways, edge = REFERENCE[decks]
    ways = Counter()
    for line, copies in each_hand:
        ways[line] += prod(comb(decks, each) for each in copies)
    assert (tuple(ways[line] for line in PAYS), ways.total()) == (lines, all_ways)
    assert chances(decks) == {line: ways[line] / all_ways for line in PAYS}
    assert round(100 * house_edge(decks), 4) == edge


@pytest.mark.parametrize(
    ("three", "won"),
    [
        ("9♥ 9♥ 9♥", 1000),
        ("9♥ 7♥ 8♥", 400),
        ("9♥ 9♥ 9♠", 300),
        ("A♥ 2♠ 3♥", 100),
        ("Q♥ K♠ A♥", 100),
        ("9♥ 9♥ 2♥", 50),
        ("K♥ A♠ 2♥", -10),
        ("10♥ K♠ Q♥", -10),
    ],
)
def test_only_the_best_line_pays(three, won):
    def net(side):
        game, alice = dealt(f"{three} 7♣ 10 10 10", side)
        game.play_turn(alice)
        return game.net(alice)

    assert net(side=10) - net(side=0) == chips(won)


@pytest.mark.parametrize(
    ("text", "moves", "net"),
    [
        ("8♥ 8♥ 8♥ 10♣ K", ["hit"], 900),
        ("8♥ 8♥ 8♥ 10♣", ["surrender"], 950),
        ("8♥ 8♥ 8♥ 10♣ 2 3", ["split", "stand", "stand"], 800),
        ("K♥ K♥ K♥ A♣", [], 900),
        ("8♥ 9♠ 2♥ 10♣ 5♥", ["double"], -210),  # Neither a drawn card nor the hole card counts.
        ("8♥ 9♠ 2♥ 10♥", ["stand"], -110),
    ],
)
def test_it_is_decided_at_the_deal_whatever_happens_to_the_hand(text, moves, net):
    game, alice = dealt(text)
    assert game.view().seats[0].side_hand is (SideHand.SAME_CARD if net > 0 else None)
    for move in moves:
        game.play(alice, Move(move))
    assert game.net(alice) == chips(net)


def test_it_changes_nothing_that_the_coach_sees():
    (game, alice), (plain, bob) = dealt("8♥ 8♥ 8♥ 10♣"), dealt("8♥ 8♥ 8♥ 10♣", side=0)
    assert game.situation(alice) == plain.situation(bob)
    assert plain.view().seats[0].side_hand is None


@pytest.mark.parametrize(
    ("side", "words"), [(110, "Make it 10 or less"), (-10, "zero"), (5, "whole")]
)
def test_a_bad_side_bet_takes_no_seat(side, words):
    game = Game(Stock())
    with pytest.raises(Refusal, match=words):
        game.bet(HumanPlayer(), chips(10), side)
    assert not game.seats


def test_luck_allows_for_the_edge_of_the_rounds_own_decks():
    hand, stats = PlayedHand("10♠ 9♠", 1000, Outcome.PUSH, 0), PlayerStats()
    seat = PlayedSeat(
        1, 1, 1, 1, 1, 0, 1000, 0, -500, [hand], "", Rules(decks=2), [], False, [], 500, -500
    )
    stats.add(seat, -0.005)
    assert stats.expected == pytest.approx(-5 - 500 * 0.111672, abs=0.001)
    assert (stats.results.net, stats.results.pushes, seat.insurance_net) == (-500, 1, 0)
