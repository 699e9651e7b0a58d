"""What a table remembers of its players from round to round."""

import pytest

from domain import chips
from domain.table.round import Cancelled
from domain.table.table import Table
from tests.domain.table.harness import ALICE, BOB, CAROL, Harness

WIN, PUSH, LOSS = "10 10 10 9 ", "10 10 10 10 ", "10 10 9 10 "


def play(harness, *players, amount=100):
    harness.bet(*players, amount=amount)
    harness.wait(10)
    harness.finish()
    return harness.table.sittings[players[0]]


def test_a_sitting_counts_hands_and_winnings_and_only_a_loss_ends_a_streak():
    harness = Harness(WIN + PUSH + WIN + LOSS)
    sittings = [play(harness, ALICE, amount=amount) for amount in (10, 20, 30, 50)]
    assert [(each.hands, each.net, each.streak, each.bet) for each in sittings] == [
        (1, chips(10), 1, chips(10)),
        (2, chips(10), 1, chips(20)),
        (3, chips(40), 2, chips(30)),
        (4, chips(-10), 0, chips(50)),
    ]


@pytest.mark.parametrize(("away", "hands"), [(1799, 2), (1800, 1)])
def test_a_sitting_ends_after_half_an_hour_away(away, hands):
    harness = Harness(WIN * 2)
    play(harness, ALICE)
    harness.wait(away)
    assert play(harness, ALICE).hands == hands


def test_a_round_that_is_called_off_does_not_count():
    harness = Harness(WIN * 2)
    play(harness, ALICE)
    harness.bet(ALICE)
    harness.step(Table.cancel, Cancelled.CLOSED)
    sitting = harness.table.sittings[ALICE]
    assert (sitting.hands, sitting.net, sitting.streak) == (1, chips(100), 1)


def test_seats_keep_their_order_whoever_bets_first_or_misses_a_round():
    harness = Harness("10 " * 40)
    play(harness, BOB, ALICE)
    play(harness, CAROL, ALICE)
    assert harness.seated == [ALICE, CAROL]
    play(harness, CAROL, ALICE, BOB)
    assert harness.seated == [BOB, ALICE, CAROL]


def test_a_busy_table_forgets_those_who_left_first():
    harness = Harness("10 " * 200)
    for first in range(100, 135, 7):
        play(harness, *range(first, first + 7))
    assert list(harness.table.sittings) == list(range(107, 135))


def test_a_bet_with_a_seat_in_the_next_round_waits_30_seconds_and_any_other_nine():
    def overdue_after(seconds):
        harness.wait(seconds)
        return [bet.player_id for bet in harness.table.overdue_bets(harness.now)]

    harness = Harness("10 " * 40)
    harness.bet(ALICE)
    harness.bet(*range(11, 19))
    assert [overdue_after(seconds) for seconds in (8, 1, 20)] == [[], [18], [18]]
    assert overdue_after(1) == list(range(11, 19))
