import pytest

from domain import Move, Rules
from domain.moves import Situation
from domain.strategy.charts import chart
from domain.strategy.grading import mistakes_of


def costs_of_splitting_tens(times, rules):
    decisions = [
        (Situation((10, 10), 1, (Move.STAND, Move.SPLIT), hands), Move.SPLIT)
        for hands in range(1, times + 1)
    ]
    return [mistake.cost for mistake in mistakes_of(decisions, rules, chart(Rules()))]


def test_a_poor_split_is_not_charged_for_splits_that_the_player_did_not_make():
    only_split = costs_of_splitting_tens(1, Rules(max_hands=2))
    assert costs_of_splitting_tens(1, Rules()) == pytest.approx(only_split)


def test_the_charges_for_always_splitting_tens_add_up_to_what_that_loses():
    first, second, third = costs_of_splitting_tens(3, Rules())
    ten = 94 / 309
    no_second = (1 - ten) ** 2
    no_third = no_second + 2 * ten * (1 - ten) ** 3
    charged = first + (1 - no_second) * second + (1 - no_third) * third
    # In hand_values.csv, standing is worth 0.6546 and always splitting is worth -0.2667.
    assert charged == pytest.approx(0.6546 + 0.2667, abs=0.01)
