from collections import Counter
from random import Random

import pytest

from domain import Rules
from domain.strategy import chart
from domain.strategy.spots import Spot, spot_of
from domain.training.practice import Mark, Progress

RULES = Rules()
HABITS = {
    ("hard", 16, 7, "stand", "hit"): (5, 100.0),
    ("soft", 18, 9, "stand", "hit"): (2, 20.0),
    ("pair", 10, 6, "split", "stand"): (3, 50.0),
}
BAD_SPOTS = {Spot(*kind[:3]) for kind in HABITS}


def practise(progress, random, hands, wrong_on=(), rules=RULES):
    dealt = Counter()
    for _ in range(hands):
        progress.take_in(HABITS)
        spot = spot_of(progress.deal(rules, chart(rules), random).situation(rules))
        assert spot != progress.last_spot
        progress.answer(spot, is_right=spot not in wrong_on)
        dealt[spot] += 1
    return dealt


def test_three_bad_habits_come_far_more_often_than_by_chance_until_they_are_mended():
    progress, random = Progress(), Random(1)
    before = practise(progress, random, 200, wrong_on=BAD_SPOTS)
    practise(progress, random, 30)
    after = practise(progress, random, 200)
    # By chance, each would come less than once in 200 hands.
    assert min(before[spot] for spot in BAD_SPOTS) >= 15
    assert sum(after[spot] for spot in BAD_SPOTS) <= 4
    assert progress.to_mend(RULES) == []


def test_a_new_real_mistake_brings_a_mended_spot_back():
    progress = Progress()
    practise(progress, Random(1), 40)
    progress.take_in(HABITS | {("hard", 16, 7, "double", "hit"): (1, 10.0)})
    assert progress.to_mend(RULES) == [Spot("hard", 16, 7)]


@pytest.mark.parametrize("rules", [RULES, Rules(decks=1, max_hands=1, double="off")])
def test_a_player_who_is_always_right_fills_the_whole_chart(rules):
    progress, rows = Progress(), sum(map(len, vars(chart(rules)).values()))
    practise(progress, Random(1), 10 * rows + 10, rules=rules)
    assert Counter(progress.marks(rules, chart(rules)).values()) == {Mark.KNOWN: 10 * rows}
