import pytest

from domain import Move, chips, errors
from domain.table.round import Cancelled
from domain.table.table import MAX_WAITING, REDRAW_SECONDS, Table
from domain.views import Phase
from tests.domain.table.harness import ALICE, BOB, CAROL, START, Sitting

TENS = "10 " * 80  # each hand is 20, and pushes


def with_company(stacked=TENS, **options):
    """Alice and Bob have just pushed a round, and `stacked` comes next."""
    sitting = Sitting("10 " * 6 + stacked, **options)
    sitting.bet(ALICE, BOB)
    sitting.finish()
    return sitting


def test_a_lone_player_never_waits():
    sitting = Sitting("10 10 10 9 " * 2)
    for balance in (1100, 1200):
        sitting.bet(ALICE, post=False)
        sitting.play(ALICE, "stand")
        assert sitting.wallets[ALICE] == chips(balance)


def test_a_round_that_ends_at_the_deal_leaves_the_player_free():
    sitting = Sitting("A 9 K 7 " + TENS)
    sitting.bet(ALICE)
    assert sitting.wallets[ALICE] == chips(1150)
    sitting.bet(ALICE)
    assert sitting.view.phase is Phase.PLAYING


def test_betting_stays_open_until_the_last_rounds_players_have_bet():
    sitting = with_company()
    sitting.bet(ALICE)
    sitting.bet(CAROL)
    assert sitting.view.phase is Phase.BETTING
    sitting.bet(BOB)
    assert sitting.seated == [ALICE, CAROL, BOB]


def test_betting_closes_after_ten_seconds():
    sitting = with_company()
    sitting.bet(ALICE)
    sitting.wait(9)
    assert sitting.view.phase is Phase.BETTING
    sitting.wait(1)
    assert sitting.seated == [ALICE]


@pytest.mark.parametrize(("seconds", "phase"), [(119, Phase.BETTING), (120, Phase.PLAYING)])
def test_company_is_expected_for_two_minutes(seconds, phase):
    sitting = with_company()
    sitting.wait(seconds)
    sitting.bet(ALICE)
    assert sitting.view.phase is phase


def test_a_solo_table_waits_for_nobody():
    sitting = with_company(owner=ALICE)
    sitting.bet(ALICE)
    assert sitting.view.phase is Phase.PLAYING


def test_nobody_waits_for_a_player_who_timed_out():
    sitting = Sitting(TENS)
    sitting.bet(ALICE, BOB)
    sitting.play(ALICE, "stand")
    sitting.wait(45)
    sitting.bet(ALICE)
    assert sitting.seated == [ALICE]


def test_seats_act_in_any_order_and_the_dealer_plays_after_the_last():
    sitting = Sitting("10 5 6 9 5 10 A♣ 2")
    sitting.bet(ALICE, BOB)
    sitting.play(BOB, "hit")
    assert sitting.hand(BOB)[-1] == "A♣" and sitting.view.game.dealer.cards[1] == "??"
    with pytest.raises(errors.SeatDone):
        sitting.play(BOB, "hit")
    with pytest.raises(errors.NotSeated):
        sitting.play(CAROL, "hit")
    sitting.play(ALICE, "stand")
    assert sitting.view.game.dealer.total == 18


def test_computers_play_without_being_waited_for():
    sitting = Sitting("10 10 A 10 2 7 7")
    sitting.bet(ALICE, BOB, computers=[BOB])
    sitting.play(ALICE, "no insurance", "stand")
    assert (sitting.wallets[ALICE], sitting.wallets[BOB]) == (chips(1100), chips(1100))


def test_nobody_plays_on_until_each_seat_has_answered_insurance():
    sitting = Sitting("10 10 A 9 9 K")
    sitting.bet(ALICE, BOB)
    sitting.play(ALICE, "insurance")
    with pytest.raises(errors.IllegalMove) as raised:
        sitting.play(ALICE, "stand")
    assert raised.value.obstacle is errors.Obstacle.WAITING_FOR_INSURANCE
    sitting.play(BOB, "no insurance")
    assert (sitting.wallets[ALICE], sitting.wallets[BOB]) == (chips(1000), chips(900))


def test_silence_declines_insurance_and_the_clocks_start_afresh():
    sitting = Sitting("10 10 A 9 9 7")
    sitting.bet(ALICE, BOB)
    sitting.play(ALICE, "insurance")
    sitting.wait(19)
    assert sitting.view.phase is Phase.INSURANCE
    sitting.wait(1)
    assert [seat.insurance for seat in sitting.view.game.seats] == [chips(50), 0]
    assert {turn[:2] for turn in sitting.view.turns.values()} == {(START + 20 + 45, False)}


def test_an_idle_hand_stands_and_is_paid():
    sitting = Sitting("10 10 10 9")
    sitting.bet(ALICE)
    sitting.wait(44)
    assert sitting.table.deadline == START + 45 and sitting.view.phase is Phase.PLAYING
    sitting.wait(1)
    with pytest.raises(errors.RoundOver):
        sitting.play(ALICE, "stand")
    assert sitting.wallets[ALICE] == chips(1100) and sitting.view.turns[ALICE].timed_out


def test_an_idle_seat_stands_on_each_of_its_split_hands():
    sitting = Sitting("9 10 9 7 10 10")
    sitting.bet(ALICE)
    sitting.play(ALICE, "split")
    sitting.wait(45)
    assert sitting.wallets[ALICE] == chips(1200)


def test_each_seat_has_a_clock_of_its_own():
    sitting = Sitting("2 2 10 2 2 10 2")
    sitting.bet(ALICE, BOB)
    sitting.wait(30)
    sitting.play(ALICE, "hit")
    sitting.wait(15)
    assert [bool(seat.moves) for seat in sitting.view.game.seats] == [True, False]
    assert sitting.table.round.next_deadline == START + 30 + 45


@pytest.mark.parametrize(("stacked", "seconds"), [("10 10 10 9", 45), ("10 A 10 9", 20)])
@pytest.mark.parametrize("jump", [600, -600], ids=["downtime", "clock set back"])
def test_a_deadline_that_nobody_could_meet_starts_afresh(stacked, seconds, jump):
    sitting = Sitting(stacked)
    sitting.bet(ALICE)
    before = sitting.view
    sitting.awake_since = START + jump
    sitting.wait(jump)
    assert sitting.view.game == before.game and sitting.view.version > before.version
    assert sitting.table.deadline == START + jump + seconds


def test_a_bet_made_while_cards_are_out_is_for_the_next_round():
    sitting = Sitting(TENS)
    first = sitting.bet(ALICE)
    sitting.bet(BOB)
    assert sitting.seated == [ALICE]
    assert sitting.table.stakes() == {ALICE: chips(100), BOB: chips(100)}
    sitting.play(ALICE, "stand")
    assert sitting.view.id != first and sitting.view.phase is Phase.BETTING
    sitting.post(sitting.view.id)
    sitting.wait(10)
    assert sitting.seated == [BOB]


def test_waiting_bets_are_seated_first_come_first_served():
    sitting = Sitting(TENS)
    sitting.bet(ALICE)
    for player in range(20, 11, -1):
        sitting.bet(player)
    sitting.play(ALICE, "stand")
    sitting.post(sitting.view.id)
    assert sitting.seated == [20, 19, 18, 17, 16, 15, 14]
    assert [bet.player_id for bet in sitting.view.waiting] == [13, 12]


def test_the_queue_has_an_end():
    sitting = Sitting(TENS)
    sitting.bet(ALICE)
    sitting.bet(*range(100, 100 + MAX_WAITING))
    with pytest.raises(errors.TableFull):
        sitting.bet(BOB)


def test_a_round_that_cannot_be_posted_deals_nothing_and_returns_the_bets():
    sitting = Sitting(TENS)
    sitting.bet(ALICE)
    sitting.bet(BOB)
    sitting.play(ALICE, "stand")
    sitting.wait(10)
    assert (sitting.table.round, sitting.table.shoe.position) == (None, 4)
    assert sitting.wallets[BOB] == chips(1000)


def test_posting_the_last_result_does_not_deal_a_round_that_has_no_message():
    sitting = Sitting(TENS)
    first = sitting.bet(ALICE, post=False)
    sitting.bet(ALICE, BOB, post=False)
    sitting.play(ALICE, "stand")
    sitting.post(first)
    assert sitting.view.phase is Phase.BETTING


def test_a_waiting_bet_can_be_taken_back_but_a_dealt_one_cannot():
    sitting = Sitting(TENS)
    sitting.bet(ALICE)
    sitting.bet(BOB)
    sitting.step(Table.take_back, BOB)
    for player in (ALICE, BOB):
        with pytest.raises(errors.NoWaitingBet):
            sitting.step(Table.take_back, player)
    assert (sitting.wallets[ALICE], sitting.wallets[BOB]) == (chips(900), chips(1000))


def test_taking_back_the_only_bet_cancels_the_round():
    sitting = with_company()
    sitting.bet(ALICE)
    sitting.step(Table.take_back, ALICE)
    assert (sitting.view.cancelled, sitting.wallets[ALICE]) == (Cancelled.NO_BETS, chips(1000))


def test_closing_a_table_returns_each_stake_and_shows_no_cards():
    sitting = Sitting("8 A 8 9 3")
    sitting.bet(ALICE)
    sitting.play(ALICE, "insurance", "split")
    sitting.bet(ALICE, BOB)
    sitting.step(Table.cancel, Cancelled.CLOSED)
    assert sitting.wallets == {ALICE: chips(1000), BOB: chips(1000)}
    assert (sitting.view.game, sitting.table.stakes()) == (None, {})


def test_rules_are_fixed_when_a_round_is_dealt():
    sitting = Sitting("10 10 6 9 " * 2)
    sitting.bet(ALICE)
    sitting.set_rules(surrender="off")
    sitting.play(ALICE, "surrender")
    sitting.bet(ALICE)
    with pytest.raises(errors.IllegalMove):
        sitting.play(ALICE, "surrender")


@pytest.mark.parametrize("move", ["double", "split"])
def test_a_move_without_the_chips_draws_no_card(move):
    sitting = Sitting("8 6 8 10 5", wallet=150)
    sitting.bet(ALICE)
    with pytest.raises(errors.NotEnoughChips) as raised:
        sitting.play(ALICE, move)
    assert (raised.value.has, raised.value.needs) == (chips(50), chips(100))
    assert sitting.table.shoe.cards_left == 1


def test_a_press_on_a_message_that_lacks_the_seats_latest_card_is_stale():
    sitting = Sitting("2 " * 20)
    sitting.bet(ALICE, BOB)
    shown = sitting.view.version
    sitting.play(ALICE, "hit", shown=shown)
    sitting.wait(1)
    with pytest.raises(errors.StalePress):
        sitting.play(ALICE, "hit", shown=shown)
    sitting.play(BOB, "hit", shown=shown)
    assert len(sitting.hand(ALICE)) == len(sitting.hand(BOB)) == 3


def test_the_same_move_within_300_ms_is_a_double_click():
    sitting = Sitting("2 " * 20)
    sitting.bet(ALICE)
    sitting.play(ALICE, "hit", shown=sitting.view.version)
    sitting.wait(0.29)
    with pytest.raises(errors.DoubleClick):
        sitting.play(ALICE, "hit", shown=sitting.view.version)
    sitting.wait(0.02)
    sitting.play(ALICE, "hit", shown=sitting.view.version)
    assert len(sitting.hand(ALICE)) == 4


def test_an_old_rounds_button_does_not_play_the_new_hand():
    sitting = Sitting(TENS)
    old = sitting.bet(ALICE)
    sitting.finish()
    sitting.bet(ALICE)
    with pytest.raises(errors.RoundOver):
        sitting.step(Table.play, old, ALICE, Move.HIT)


def test_a_hint_knows_the_hand_the_upcard_and_the_wallet_and_is_noted():
    sitting = Sitting("8 6 8 10", wallet=150)
    situation = sitting.step(Table.ask_hint, sitting.bet(ALICE), ALICE)
    assert situation == ((8, 8), 6, ("hit", "stand", "surrender"), 1)
    assert sitting.table.round.turns[ALICE].hinted


def test_the_newest_message_is_the_table():
    sitting = Sitting(TENS)
    round_id = sitting.bet(ALICE, post=False)
    for message_id in (5, 9, 7):
        sitting.step(Table.posted, round_id, message_id)
    assert sitting.view.message_id == 9


def test_a_result_that_is_not_shown_is_tried_again_and_at_last_given_up():
    sitting = Sitting("A 9 K 7")
    round_id = sitting.bet(ALICE)
    for pause in REDRAW_SECONDS:
        assert sitting.wait(pause - 1) == []
        assert [round.id for round in sitting.wait(1)] == [round_id]
    assert sitting.table.rounds == []


def test_a_result_that_was_shown_is_not_drawn_again():
    sitting = Sitting("A 9 K 7")
    round_id = sitting.bet(ALICE)
    sitting.table.drop_shown([round_id])
    assert sitting.wait(10) == []
