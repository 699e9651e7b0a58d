from random import Random

import pytest

from domain import Rules
from domain.seats import Outcome
from domain.stats.history import PlayedHand, PlayedSeat
from domain.stats.player_stats import PlayerStats

# These are roughly the results of good play, in bets, and how often each comes in 1,000 rounds.
RESULTS = {-2: 44, -1: 402, -0.5: 45, 0: 85, 1: 318, 1.5: 45, 2: 61}
EDGE = sum(result * times for result, times in RESULTS.items()) / 1000
RULES = Rules()


def share_with_worse_luck(random, rounds):
    stats = PlayerStats()
    for result in random.choices(list(RESULTS), list(RESULTS.values()), k=rounds):
        bet = random.choice((100, 200, 500))
        hand = PlayedHand("10♠ 9♠", bet, Outcome.WIN, int(bet * result))
        seat = PlayedSeat(1, 1, 1, 1, 1, 0, bet, 0, hand.net, [hand], "", RULES, [], False, [])
        stats.add(seat, EDGE)
    return stats.share_with_worse_luck


def test_one_player_in_n_is_told_that_one_in_n_does_worse():
    random = Random(1)
    shares = [share_with_worse_luck(random, 30) for _ in range(1000)]
    for share in (0.1, 1 / 3, 0.9):
        assert sum(each < share for each in shares) / 1000 == pytest.approx(share, abs=0.03)


def test_a_few_hands_get_no_scale():
    assert share_with_worse_luck(Random(1), 9) is None
