from random import Random

import pytest

from domain import Game, HumanPlayer, Move, Rules, Stock, chips
from domain.moves import Situation
from domain.strategy.charts import chart
from domain.strategy.grading import mistakes_of
from domain.strategy.move_odds import situation_of

HIT_OR_STAND = (Move.HIT, Move.STAND)


@pytest.mark.parametrize(
    ("situation", "move"),
    [
        (situation_of((10, 2), 4, Rules()), Move.STAND),
        (situation_of((8, 8), 1, Rules()), Move.SPLIT),
        (situation_of((10, 6), 10, Rules()), Move.SURRENDER),
        (Situation((2, 4, 10), 10, HIT_OR_STAND), Move.HIT),
        (Situation((1, 3, 4), 6, HIT_OR_STAND), Move.STAND),
        (Situation((2, 4, 5), 6, HIT_OR_STAND), Move.HIT),
        (Situation((2, 2), 6, HIT_OR_STAND), Move.HIT),
        (Situation((10, 10), 6, HIT_OR_STAND), Move.STAND),
        (Situation((1, 1), 6, HIT_OR_STAND), None),
    ],
)
def test_the_chart_is_read_as_a_player_reads_it(situation, move):
    assert chart(Rules()).move(situation) is move


def test_a_player_who_follows_the_chart_makes_no_mistake():
    rules, random, moves = Rules(), Random(3), []
    while len(moves) < 300:
        stock, player = Stock(decks=6), HumanPlayer("Alice")
        stock.shuffle(random)
        game = Game(stock, rules)
        game.bet(player, chips(10))
        game.deal()
        while not game.is_over:
            situation = game.situation(player)
            moves.append((situation, chart(rules).move(situation) or Move.NO_INSURANCE))
            game.play(player, moves[-1][1])
    found = mistakes_of(moves, rules, chart(rules))
    assert found
    assert all(each.is_finer_point and each.cost < 0.02 for each in found)
