from collections import Counter
from random import Random
from statistics import mean, stdev

import pytest

from bot.simulator import runs
from bot.simulator.batches import Strategy, play_batch
from bot.simulator.results import Result
from bot.simulator.shoe import QuickShoe, WatchedShoe
from domain import ComputerPlayer, Game, Rules, Stock, best_move, chips
from tests.support.cards import cards


def deal_round(shoe, count):
    shoe.start_round()
    return [shoe.draw() for _ in range(count)]


def test_a_shoe_deals_each_card_once_across_rounds():
    shoe = QuickShoe(Rules(decks=2), Random(1))
    assert Counter(deal_round(shoe, 77) + deal_round(shoe, 27)) == Counter(Stock(decks=2))


@pytest.mark.parametrize(("penetration", "dealt_before"), [(0, 1), (75, 39)])
def test_a_shoe_is_shuffled_once_the_cut_card_is_out(penetration, dealt_before):
    shoe = QuickShoe(Rules(decks=1, penetration=penetration), Random(1))
    deal_round(shoe, dealt_before)
    assert Counter(deal_round(shoe, 52)) == Counter(Stock())


def test_a_round_that_empties_the_shoe_goes_on_with_the_discards():
    shoe = QuickShoe(Rules(decks=1, penetration=85), Random(1))
    deal_round(shoe, 44)
    assert Counter(deal_round(shoe, 52)) == Counter(Stock())


def test_each_card_is_as_likely_as_any_other_to_come_first():
    shoe = QuickShoe(Rules(decks=1, penetration=0), Random(1))
    firsts = Counter(deal_round(shoe, 1)[0] for _ in range(52 * 400))
    assert all(320 < firsts[card] < 480 for card in Stock())


@pytest.mark.parametrize(("strategy", "net"), [(Strategy.COACH, 3), (Strategy.COMPUTER, -1)])
def test_the_coach_splits_and_doubles_where_the_computer_only_hits(strategy, net, monkeypatch):
    monkeypatch.setattr(QuickShoe, "draw", Stock(cards("8 6 8 10 10 3 9 10")).draw)
    assert play_batch(Rules(), strategy, 1, "seed").net == chips(net)


def test_the_standard_error_is_that_of_the_mean_net():
    nets = [-1, 1.5, 0, -2]
    result = sum((Result.of([chips(1)], [chips(str(net))]) for net in nets), Result())
    assert result.return_percent == -37.5
    assert result.stderr_percent == pytest.approx(100 * stdev(nets) / 2)


def test_the_standard_error_of_varying_bets_matches_the_spread_of_many_runs():
    rng, results = Random(1), []
    for _ in range(1_000):
        bets = rng.choices([10, 200], weights=[9, 1], k=300)
        results.append(Result.of(bets, [bet * rng.choice([-1, 1, 1]) for bet in bets]))
    spread = stdev(result.return_percent for result in results)
    assert mean(result.stderr_percent for result in results) == pytest.approx(spread, rel=0.07)


def test_winning_each_bet_has_no_error_however_the_bets_vary():
    result = Result.of([10, 50, 120], [10, 50, 120])
    assert (result.return_percent, result.stderr_percent, result.average_bet) == (100, 0, 6)


def test_a_player_has_seen_each_card_but_the_hole_card_until_the_round_is_over():
    rules, player = Rules(decks=1), ComputerPlayer()
    shoe, earlier, shuffles = WatchedShoe(rules, Random(1)), [], 0

    def on_the_table(game):
        view = game.view()
        held = [card for hand in (view.dealer, *view.seats[0].hands) for card in hand.cards]
        return [card for card in held if card != "??"]

    for _ in range(200):
        shoe.start_round()
        if len(earlier) >= 39:
            earlier, shuffles = [], shuffles + 1
        assert Counter(map(str, shoe.seen)) == Counter(earlier)
        game = Game(shoe, rules)
        game.bet(player, chips(1))
        game.deal()
        while not game.is_over:
            assert Counter(map(str, shoe.seen)) == Counter(earlier + on_the_table(game))
            game.play(player, best_move(game.situation(player), rules))
        earlier += on_the_table(game)
    assert shuffles > 20


def test_discards_that_are_shuffled_to_finish_a_round_are_no_longer_seen():
    shoe = WatchedShoe(Rules(decks=1, penetration=85), Random(1))
    deal_round(shoe, 44)
    this_round = deal_round(shoe, 10)
    assert shoe.seen == this_round[:3] + this_round[4:]
    shoe.start_round()
    assert shoe.seen == []


def test_playing_as_the_dealer_does_loses_over_five_percent():
    result = play_batch(Rules(), Strategy.COMPUTER, 30_000, "seed")
    assert result.return_percent == pytest.approx(-5.7, abs=3 * result.stderr_percent)


def test_a_seed_gives_the_same_totals_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(runs, "BATCH", 100)
    monkeypatch.setattr(runs, "_usable_cores", iter([1, 2]).__next__)
    alone, shared = (
        list(runs.running_totals(Rules(), Strategy.COMPUTER, 1_250, 7)) for _ in range(2)
    )
    assert alone == shared
    assert alone[-1].rounds == 1_250
    assert alone[1] != alone[0] + alone[0]
