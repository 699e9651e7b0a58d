import pytest

from domain import Move, chips, errors
from domain.table.round import Cancelled
from domain.table.table import MAX_WAITING, RESULT_SECONDS, NoWaitingBet, Table
from domain.views import Phase
from tests.domain.table.harness import ALICE, BOB, CAROL, START, Harness

TENS = "10 " * 80  # each hand is 20, and pushes


def with_company(stacked=TENS, **options):
    """Alice and Bob have just pushed a round, and `stacked` comes next."""
    harness = Harness("10 " * 6 + stacked, **options)
    harness.bet(ALICE, BOB)
    harness.finish()
    return harness


def test_a_lone_player_never_waits():
    harness = Harness("10 10 10 9 " * 2)
    for balance in (1100, 1200):
        harness.bet(ALICE, post=False)
        harness.play(ALICE, "stand")
        assert harness.wallets[ALICE] == chips(balance)


def test_a_round_that_ends_at_the_deal_leaves_the_player_free():
    harness = Harness("A 9 K 7 " + TENS)
    harness.bet(ALICE)
    assert harness.wallets[ALICE] == chips(1150)
    harness.bet(ALICE)
    assert harness.view.phase is Phase.PLAYING


def test_betting_stays_open_until_the_last_rounds_players_have_bet():
    harness = with_company()
    harness.bet(ALICE)
    harness.bet(CAROL)
    assert harness.view.phase is Phase.BETTING
    harness.bet(BOB)
    assert harness.seated == [ALICE, BOB, CAROL]


def test_betting_closes_after_ten_seconds():
    harness = with_company()
    harness.bet(ALICE)
    harness.wait(9)
    assert harness.view.phase is Phase.BETTING
    harness.wait(1)
    assert harness.seated == [ALICE]


@pytest.mark.parametrize(("seconds", "phase"), [(119, Phase.BETTING), (120, Phase.PLAYING)])
def test_company_is_expected_for_two_minutes(seconds, phase):
    harness = with_company()
    harness.wait(seconds)
    harness.bet(ALICE)
    assert harness.view.phase is phase


def test_a_solo_table_waits_for_nobody():
    harness = with_company(owner=ALICE)
    harness.bet(ALICE)
    assert harness.view.phase is Phase.PLAYING


def test_nobody_waits_for_a_player_who_timed_out():
    harness = Harness(TENS)
    harness.bet(ALICE, BOB)
    harness.play(ALICE, "stand")
    harness.wait(45)
    harness.wait(RESULT_SECONDS)
    harness.bet(ALICE)
    assert harness.seated == [ALICE]


def test_seats_act_in_any_order_and_the_dealer_plays_after_the_last():
    harness = Harness("10 5 6 9 5 10 A♣ 2")
    harness.bet(ALICE, BOB)
    harness.play(BOB, "hit")
    assert harness.hand(BOB)[-1] == "A♣" and harness.view.game.dealer.cards[1] == "??"
    with pytest.raises(errors.SeatDone):
        harness.play(BOB, "hit")
    with pytest.raises(errors.NotSeated):
        harness.play(CAROL, "hit")
    harness.play(ALICE, "stand")
    assert harness.view.game.dealer.total == 18


def test_computers_play_without_being_waited_for():
    harness = Harness("10 10 A 10 2 7 7")
    harness.bet(ALICE, BOB, computers=[BOB])
    harness.play(ALICE, "no insurance", "stand")
    assert (harness.wallets[ALICE], harness.wallets[BOB]) == (chips(1100), chips(1100))


def test_nobody_plays_on_until_each_seat_has_answered_insurance():
    harness = Harness("10 10 A 9 9 K")
    harness.bet(ALICE, BOB)
    harness.play(ALICE, "insurance")
    with pytest.raises(errors.IllegalMove) as raised:
        harness.play(ALICE, "stand")
    assert raised.value.obstacle is errors.Obstacle.WAITING_FOR_INSURANCE
    harness.play(BOB, "no insurance")
    assert (harness.wallets[ALICE], harness.wallets[BOB]) == (chips(1000), chips(900))


def test_silence_declines_insurance_and_the_clocks_start_afresh():
    harness = Harness("10 10 A 9 9 7")
    harness.bet(ALICE, BOB)
    harness.play(ALICE, "insurance")
    harness.wait(19)
    assert harness.view.phase is Phase.INSURANCE
    harness.wait(1)
    assert [seat.insurance for seat in harness.view.game.seats] == [chips(50), 0]
    assert {(turn.deadline, turn.timed_out) for turn in harness.view.seat_states.values()} == {
        (START + 20 + 45, False)
    }


def test_an_idle_hand_stands_and_is_paid():
    harness = Harness("10 10 10 9")
    harness.bet(ALICE)
    harness.wait(44)
    assert harness.table.deadline == START + 45 and harness.view.phase is Phase.PLAYING
    harness.wait(1)
    with pytest.raises(errors.RoundOver):
        harness.play(ALICE, "stand")
    assert harness.wallets[ALICE] == chips(1100) and harness.view.seat_states[ALICE].timed_out


def test_an_idle_seat_stands_on_each_of_its_split_hands():
    harness = Harness("9 10 9 7 10 10")
    harness.bet(ALICE)
    harness.play(ALICE, "split")
    harness.wait(45)
    assert harness.wallets[ALICE] == chips(1200)


def test_each_seat_has_a_clock_of_its_own():
    harness = Harness("2 2 10 2 2 10 2")
    harness.bet(ALICE, BOB)
    harness.wait(30)
    harness.play(ALICE, "hit")
    harness.wait(15)
    assert [bool(seat.moves) for seat in harness.view.game.seats] == [True, False]
    assert harness.table.round.next_deadline == START + 45 + 5


@pytest.mark.parametrize(("stacked", "seconds"), [("10 10 10 9", 45), ("10 A 10 9", 20)])
@pytest.mark.parametrize("jump", [600, -600], ids=["downtime", "clock set back"])
def test_a_deadline_that_nobody_could_meet_starts_afresh(stacked, seconds, jump):
    harness = Harness(stacked)
    harness.bet(ALICE)
    before = harness.view
    harness.awake_since = START + jump
    harness.wait(jump)
    assert harness.view.game == before.game and harness.view.version > before.version
    assert harness.table.deadline == START + jump + seconds


def test_in_company_a_seat_has_one_clock_for_the_round_and_a_little_more_for_each_move():
    harness = Harness("2 " * 30)
    harness.bet(ALICE, BOB)
    for seconds in (40, 9, 5, 5):
        harness.wait(seconds)
        harness.play(ALICE, "hit")
    harness.wait(5)
    assert harness.view.phase is Phase.PLAYING
    harness.wait(1)
    assert harness.view.seat_states[ALICE].timed_out


def test_a_lone_player_is_in_company_while_a_bet_waits_for_the_next_round():
    harness = Harness("2 " * 30)
    harness.bet(ALICE)
    harness.bet(BOB)
    harness.table.keep_waiting(BOB)
    harness.wait(40)
    harness.play(ALICE, "hit")
    assert harness.table.deadline == START + 45 + 5


@pytest.mark.parametrize(("owner", "seconds"), [(0, 45), (ALICE, 600)])
def test_a_lone_players_clock_starts_again_with_each_move(owner, seconds):
    harness = Harness("2 " * 30, owner=owner)
    harness.bet(ALICE)
    harness.wait(seconds - 1)
    harness.play(ALICE, "hit")
    assert harness.table.deadline == START + 2 * seconds - 1


def test_the_offer_of_insurance_lasts_ten_minutes_at_a_table_of_ones_own():
    harness = Harness("10 A 9 7", owner=ALICE)
    harness.bet(ALICE)
    assert harness.table.deadline == START + 600


def test_a_bet_made_while_cards_are_out_is_for_the_next_round():
    harness = Harness(TENS)
    first = harness.bet(ALICE)
    harness.bet(BOB)
    assert harness.seated == [ALICE]
    assert harness.table.stakes() == {ALICE: chips(100), BOB: chips(100)}
    harness.play(ALICE, "stand")
    assert harness.view.id != first and harness.view.phase is Phase.BETTING
    harness.post(harness.view.id)
    harness.wait(10)
    assert harness.seated == [BOB]


def test_waiting_bets_are_seated_first_come_first_served():
    harness = Harness(TENS)
    harness.bet(ALICE)
    for player in range(20, 11, -1):
        harness.bet(player)
    harness.play(ALICE, "stand")
    harness.post(harness.view.id)
    harness.wait(RESULT_SECONDS)
    assert harness.seated == [20, 19, 18, 17, 16, 15, 14]
    assert [bet.player_id for bet in harness.view.waiting] == [13, 12]


def test_the_queue_has_an_end():
    harness = Harness(TENS)
    harness.bet(ALICE)
    harness.bet(*range(100, 100 + MAX_WAITING))
    with pytest.raises(errors.TableFull):
        harness.bet(BOB)


def test_a_round_that_cannot_be_posted_deals_nothing_and_returns_the_bets():
    harness = Harness(TENS)
    harness.bet(ALICE)
    harness.bet(BOB)
    harness.play(ALICE, "stand")
    harness.wait(10)
    assert (harness.table.round, harness.table.shoe.position) == (None, 4)
    assert harness.wallets[BOB] == chips(1000)


def test_posting_the_last_result_does_not_deal_a_round_that_has_no_message():
    harness = Harness(TENS)
    first = harness.bet(ALICE, post=False)
    harness.bet(ALICE, BOB, post=False)
    harness.play(ALICE, "stand")
    harness.post(first)
    assert harness.view.phase is Phase.BETTING


def test_a_waiting_bet_can_be_taken_back_but_a_dealt_one_cannot():
    harness = Harness(TENS)
    harness.bet(ALICE)
    harness.bet(BOB)
    harness.step(Table.take_back, BOB)
    for player in (ALICE, BOB):
        with pytest.raises(NoWaitingBet):
            harness.step(Table.take_back, player)
    assert (harness.wallets[ALICE], harness.wallets[BOB]) == (chips(900), chips(1000))


def test_taking_back_the_only_bet_cancels_the_round():
    harness = with_company()
    harness.bet(ALICE)
    harness.step(Table.take_back, ALICE)
    assert (harness.view.cancelled, harness.wallets[ALICE]) == (Cancelled.NO_BETS, chips(1000))


def test_closing_a_table_returns_each_stake_and_shows_no_cards():
    harness = Harness("8 A 8 9 3")
    harness.bet(ALICE)
    harness.play(ALICE, "insurance", "split")
    harness.bet(ALICE, BOB)
    harness.step(Table.cancel, Cancelled.CLOSED)
    assert harness.wallets == {ALICE: chips(1000), BOB: chips(1000)}
    assert (harness.view.game, harness.table.stakes()) == (None, {})


def test_rules_are_fixed_when_a_round_is_dealt():
    harness = Harness("10 10 6 9 " * 2)
    harness.bet(ALICE)
    harness.set_rules(surrender="off")
    harness.play(ALICE, "surrender")
    harness.bet(ALICE)
    with pytest.raises(errors.IllegalMove):
        harness.play(ALICE, "surrender")


@pytest.mark.parametrize("move", ["double", "split"])
def test_a_move_without_the_chips_draws_no_card(move):
    harness = Harness("8 6 8 10 5", wallet=150)
    harness.bet(ALICE)
    with pytest.raises(errors.NotEnoughChips) as raised:
        harness.play(ALICE, move)
    assert (raised.value.has, raised.value.needs) == (chips(50), chips(100))
    assert harness.table.shoe.cards_left == 1


def test_an_old_rounds_button_does_not_play_the_new_hand():
    harness = Harness(TENS)
    old = harness.bet(ALICE)
    harness.finish()
    harness.bet(ALICE)
    with pytest.raises(errors.RoundOver):
        harness.step(Table.play, old, ALICE, Move.HIT)


def test_a_hint_knows_the_hand_the_upcard_and_the_wallet_and_is_noted():
    harness = Harness("8 6 8 10", wallet=150)
    situation = harness.step(Table.ask_hint, harness.bet(ALICE), ALICE)
    assert situation == ((8, 8), 6, ("hit", "stand", "surrender"), 1)
    assert harness.table.round.seat_states[ALICE].hinted
