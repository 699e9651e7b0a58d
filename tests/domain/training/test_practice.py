from collections import Counter
from random import Random

import pytest

from domain import Move, Rules
from domain.strategy.charts import Spot, chart, spot_of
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
        progress.take_in(HABITS, rules, chart(rules))
        situation = progress.deal(rules, chart(rules), random).situation(rules)
        spot = spot_of(situation)
        assert spot != progress.last_spot
        progress.answer(spot, chart(rules).move(situation), is_right=spot not in wrong_on)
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
    progress.take_in(HABITS | {("hard", 16, 7, "double", "hit"): (1, 10.0)}, RULES, chart(RULES))
    assert progress.to_mend(RULES) == [Spot("hard", 16, 7)]


@pytest.mark.parametrize("rules", [RULES, Rules(decks=1, max_hands=1, double="off")])
def test_a_player_who_is_always_right_fills_the_whole_chart(rules):
    progress, rows = Progress(), sum(map(len, vars(chart(rules)).values()))
    practise(progress, Random(1), 10 * rows + 10, rules=rules)
    assert Counter(progress.marks(rules, chart(rules)).values()) == {Mark.KNOWN: 10 * rows}


def answers_dealt_for(spot, progress):
    situations = (progress.deal(RULES, chart(RULES), Random(n)).situation(RULES) for n in range(40))
    return {chart(RULES).move(each) for each in situations if spot_of(each) == spot}


@pytest.mark.parametrize(
    ("spot", "best"),
    [
        (Spot("soft", 18, 4), Move.STAND),
        (Spot("soft", 18, 4), Move.DOUBLE),
        (Spot("hard", 11, 6), Move.HIT),
        (Spot("hard", 16, 10), Move.HIT),
        (Spot("hard", 16, 10), Move.SURRENDER),
    ],
)
def test_a_hand_dealt_for_a_mistake_has_the_same_right_answer(spot, best):
    at_a_table, in_practice = Progress(), Progress()
    at_a_table.take_in({(*spot, "split", best.value): (1, 1.0)}, RULES, chart(RULES))
    in_practice.answer(spot, best, is_right=False)
    in_practice.last_spot = None
    assert answers_dealt_for(spot, at_a_table) == answers_dealt_for(spot, in_practice) == {best}


def test_a_mistake_whose_answer_the_rules_no_longer_allow_is_left_out():
    progress, rules = Progress(), Rules(decks=1, max_hands=1, double="off")
    progress.take_in({("hard", 11, 6, "hit", "double"): (1, 1.0)}, rules, chart(rules))
    assert progress.to_mend(rules) == []
