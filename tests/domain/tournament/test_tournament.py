from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from domain.chips import chips
from domain.rules import Rules
from domain.tournament import Entrant, Tournament, award


def tournament(**fields):
    usual = {"id": 1, "server_id": 1, "channel_id": 1, "seconds": 60, "hands": 5, "starts_at": 0}
    return Tournament(rules=Rules(), **usual | fields)


def results(*games, prize=100):
    """Each game is a stack and a number of hands played."""
    entrants = [Entrant(1, 1, id, chips(game[0]), hands=game[1]) for id, game in enumerate(games)]
    award(
        tournament(prize=chips(prize)), entrants, [each.user_id for each in entrants if each.hands]
    )
    return [(each.place, each.stack / 10, each.prize / 10) for each in entrants]


def test_each_hand_not_played_costs_the_minimum_bet():
    assert results((1030, 1), (1000, 5), (5, 2)) == [(2, 990, 0), (1, 1000, 100), (3, 0, 0)]


def test_an_entrant_who_played_no_hand_comes_last_whatever_their_stack():
    assert results((1000, 0), (0, 5), (0, 3)) == [(3, 950, 0), (1, 0, 50), (1, 0, 50)]


def test_tied_players_share_the_prizes_of_the_places_that_they_fill():
    games = [(stack, 5) for stack in (900, 800, 700, 700, 1, 1, 1, 1)]
    assert [prize for _, _, prize in results(*games)] == [50, 30, 10, 10, 0, 0, 0, 0]


def test_the_whole_pool_is_paid_out_and_a_larger_stack_never_wins_less():
    rng = Random(1)
    for _ in range(300):
        games = [(rng.randrange(3) * 100, 5) for _ in range(rng.randint(2, 20))]
        prize = rng.randint(1, 999)
        paid = sorted(results(*games, prize=prize), key=lambda each: (each[0], -each[2]))
        assert round(sum(each[2] for each in paid), 1) == prize
        assert [each[2] for each in paid] == sorted((each[2] for each in paid), reverse=True)


def test_a_repeat_keeps_its_local_hour_when_the_clocks_change():
    zone = ZoneInfo("Europe/Berlin")
    first = datetime(2026, 3, 27, 20, tzinfo=zone).timestamp()
    weekly = tournament(first_at=first, starts_at=first, repeat_days=7)
    assert weekly.next_start(first + 60, zone) == datetime(2026, 4, 3, 20, tzinfo=zone).timestamp()
