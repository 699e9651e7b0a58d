from collections import Counter

import pytest

from domain import Stock
from domain.cards import spell, unpack
from domain.table.shoe import Shoe, seal
from tests.domain.table.harness import ALICE, Harness, run_dry

SEED = bytes(range(32))
BET_ID = 1234567890123456789


def play_round(harness):
    harness.bet(ALICE, amount=10)
    harness.finish()
    return harness.view


def test_the_keyed_stream_never_changes():
    shoe = Shoe(BET_ID, 1, SEED, sealed_ahead=False)
    assert [shoe.getrandbits(52), shoe.getrandbits(52)] == [0x181657F0751DC, 0xEEF1BAC93F650]
    assert spell(unpack(Shoe.shuffled(BET_ID, 6, SEED).order[:8])) == "4♦ K♣ 2♦ 6♦ 8♦ 9♥ 10♦ J♥"
    assert seal(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_both_the_seed_and_the_opening_bet_decide_the_order():
    keys = [(BET_ID, SEED), (BET_ID + 1, SEED), (BET_ID, SEED[::-1])]
    assert len({Shoe.shuffled(bet_id, 1, seed).order for bet_id, seed in keys}) == 3


def test_the_decks_of_a_shoe_are_shuffled_together():
    cards = unpack(Shoe.shuffled(BET_ID, 6, SEED).order)
    assert Stock(cards, decks=6).is_complete
    assert not Stock(cards[:52]).is_valid


@pytest.mark.parametrize(("dealt", "is_spent"), [(233, False), (234, True)])
def test_the_cut_card_lies_at_the_penetration(dealt, is_spent):
    shoe = Shoe.shuffled(BET_ID, 6, SEED)
    for _ in range(dealt):
        shoe.draw()
    assert shoe.is_spent(6, 75) is is_spent


def test_a_shoe_lasts_until_the_round_that_reaches_the_cut_card_has_ended():
    harness, views = Harness(decks=1), []
    while not harness.retired:
        views.append(play_round(harness))
    assert harness.ended[-1].start < 39 <= harness.retired[0].position
    assert Stock([card for ended in harness.ended for card in ended.cards]).is_valid
    assert [view.new_shoe for view in views] == [True] + [False] * (len(views) - 1)
    assert play_round(harness).new_shoe


def test_each_shoe_but_the_first_is_sealed_a_shoe_ahead():
    harness = Harness(penetration=0)
    views, promised = [], []
    for _ in range(3):
        views.append(play_round(harness))
        promised.append(seal(harness.table.next_seed))
    seals = [seal(shoe.seed) for shoe in harness.retired]
    assert [view.seal for view in views] == seals and len(set(seals)) == 3
    assert promised[:2] == seals[1:]
    assert [shoe.sealed_ahead for shoe in harness.retired] == [False, True, True]
    assert [shoe.id for shoe in harness.retired] == [view.id for view in views]


def test_a_shoe_opened_by_a_bet_older_than_its_seal_was_not_sealed_ahead():
    harness = Harness(penetration=0)
    harness.bet(ALICE)
    harness.bet(*range(11, 19))
    harness.wait(1)
    for _ in range(2):
        harness.finish()
        harness.post(harness.view.id)
        harness.wait(10)
    harness.finish()
    assert [shoe.sealed_ahead for shoe in harness.retired] == [False, True, False]


def test_a_change_of_decks_retires_the_shoe_between_rounds():
    harness = Harness()
    harness.bet(ALICE)
    harness.set_rules(decks=2)
    harness.wait(1)
    assert harness.table.round and not harness.retired
    harness.finish()
    assert play_round(harness).new_shoe and harness.table.shoe.decks == 2


def test_an_idle_hour_retires_the_shoe_and_keeps_the_next_seal():
    harness = Harness()
    play_round(harness)
    promised = seal(harness.table.next_seed)
    harness.wait(3599)
    assert not harness.retired
    harness.wait(1)
    assert [shoe.id for shoe in harness.retired] == [harness.table.last_shoe_id]
    assert play_round(harness).seal == promised


def test_one_deck_that_runs_dry_under_seven_seats_goes_on_with_its_discards():
    harness = Harness(decks=1, penetration=85)
    shoe, last = run_dry(harness), harness.ended[-1]
    assert last.round.ran_dry and last.start < 52 < shoe.position
    assert Counter(shoe.order[52:]) == Counter(shoe.order[: last.start])
    assert Stock(last.cards).is_valid


def test_with_each_card_on_the_table_a_new_deck_is_opened():
    shoe = Shoe.shuffled(BET_ID, 1, SEED)
    for _ in range(10):
        shoe.draw()
    shoe.start_round()
    assert Stock([shoe.draw() for _ in range(52)]).is_complete
    assert Stock([shoe.draw() for _ in range(52)]).is_complete


def test_no_live_seed_or_order_is_in_a_view_or_a_repr():
    harness = Harness()
    harness.bet(ALICE)
    table = harness.table
    shown = repr([harness.view, table, table.shoe, table.round])
    for seed in (table.shoe.seed, table.next_seed):
        assert seed.hex() not in shown and repr(seed) not in shown
    assert table.shoe.order[-20:] not in shown


@pytest.mark.parametrize("is_dealt", [True, False])
def test_no_new_round_is_dealt_from_abandoned_seeds(is_dealt):
    harness = Harness()
    harness.bet(ALICE)
    if not is_dealt:
        harness.finish()
    assert bool(harness.table.round) == is_dealt
    known = {harness.table.shoe.seed, harness.table.next_seed}
    harness.step(lambda table, _: table.abandon_seeds())
    harness.finish()
    harness.bet(ALICE)
    assert len(harness.retired) == 1
    assert known.isdisjoint({harness.table.shoe.seed, harness.table.next_seed})
    assert not harness.table.shoe.sealed_ahead
