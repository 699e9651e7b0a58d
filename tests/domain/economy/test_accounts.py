from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from domain import chips
from domain.chips import CEILING
from domain.economy import accounts
from domain.economy.accounts import DAY, HOUR, Account
from domain.economy.server_settings import ServerSettings
from domain.errors import NotEnoughChips

HOUSE = ServerSettings()
MIDNIGHT = 20_000 * DAY


def test_a_stake_counts_as_worth_but_cannot_be_spent():
    account = Account(1, 1, wallet=chips(40), staked=chips(60))
    assert account.worth == chips(100)
    account.check_funds(chips(40), "gift")
    with pytest.raises(NotEnoughChips):
        account.check_funds(chips(41), "gift")


def test_the_daily_chips_grow_with_a_streak_up_to_340():
    account = Account(1, 1)
    paid = [account.claim_daily(HOUSE, MIDNIGHT + day * DAY) for day in range(9)]
    assert paid == [chips(amount) for amount in (200, 220, 240, 260, 280, 300, 320, 340, 340)]


def test_a_missed_day_ends_the_streak():
    account = Account(1, 1)
    paid = [account.claim_daily(HOUSE, MIDNIGHT + day * DAY) for day in (0, 1, 3)]
    assert paid == [chips(200), chips(220), chips(200)]


def test_the_next_daily_chips_are_due_at_midnight_utc():
    account = Account(1, 1)
    account.claim_daily(HOUSE, MIDNIGHT - 2)
    for too_soon in (MIDNIGHT - 1, MIDNIGHT - 3 * DAY):
        with pytest.raises(accounts.DailyClaimed) as raised:
            account.claim_daily(HOUSE, too_soon)
        assert raised.value.due == MIDNIGHT
    assert account.claim_daily(HOUSE, MIDNIGHT) == chips(220)


def test_a_daily_amount_of_0_turns_it_off():
    with pytest.raises(accounts.DailyIsOff):
        Account(1, 1).claim_daily(ServerSettings(daily=0), MIDNIGHT)


def test_a_dry_player_gets_ten_minimum_bets_once_an_hour():
    account = Account(1, 1, wallet=chips("9.5"))
    assert account.claim_top_up(HOUSE, MIDNIGHT) == chips(100)
    with pytest.raises(accounts.TopUpTooSoon) as raised:
        account.claim_top_up(HOUSE, MIDNIGHT + HOUR - 1)
    assert (raised.value.due, raised.value.after_gift) == (MIDNIGHT + HOUR, False)
    assert account.claim_top_up(HOUSE, MIDNIGHT + HOUR) == chips(100)


def test_a_player_with_chips_on_the_table_is_not_dry():
    with pytest.raises(accounts.NotBroke):
        Account(1, 1, staked=chips(10)).claim_top_up(HOUSE, MIDNIGHT)


def test_there_is_no_top_up_for_a_day_after_sending_a_gift():
    with pytest.raises(accounts.TopUpTooSoon) as raised:
        Account(1, 1, gift_sent_at=MIDNIGHT).claim_top_up(HOUSE, MIDNIGHT + DAY - 1)
    assert (raised.value.due, raised.value.after_gift) == (MIDNIGHT + DAY, True)


def test_a_gift_past_the_days_cap_is_refused_whole():
    account = Account(1, 1)
    account.receive_gift(chips(700), HOUSE, MIDNIGHT)
    with pytest.raises(accounts.GiftCapReached) as raised:
        account.receive_gift(chips(301), HOUSE, MIDNIGHT + 1)
    assert raised.value.room == chips(300)
    account.receive_gift(chips(300), HOUSE, MIDNIGHT + 2)
    account.receive_gift(chips(1000), HOUSE, MIDNIGHT + DAY)


def test_a_gift_past_the_ceiling_is_refused_whole():
    account = Account(1, 1, wallet=CEILING - chips(15), staked=chips(10))
    with pytest.raises(accounts.PastCeiling):
        account.receive_gift(chips(6), HOUSE, MIDNIGHT)
    account.receive_gift(chips(5), HOUSE, MIDNIGHT)
    assert account.gifts_received == chips(5)


def in_new_york(day, hour):
    return datetime(2026, 1, day, hour, 30, tzinfo=ZoneInfo("America/New_York")).timestamp()


def test_evening_claims_keep_a_streak_in_the_servers_time_zone():
    account, house = Account(1, 1), ServerSettings(timezone=ZoneInfo("America/New_York"))
    paid = [account.claim_daily(house, in_new_york(*at)) for at in ((1, 18), (2, 19), (3, 18))]
    assert paid == [chips(200), chips(220), chips(240)]


def test_claims_less_than_48_hours_apart_keep_a_streak_across_a_skipped_date():
    account = Account(1, 1)
    account.claim_daily(HOUSE, MIDNIGHT - HOUR)
    assert account.claim_daily(HOUSE, MIDNIGHT + 47 * HOUR - 1) == chips(220)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
@pytest.mark.parametrize("hour", range(0, 24, 3))
def test_a_change_of_time_zone_pays_no_day_twice(zone, hour):
    account, moved = Account(1, 1), ServerSettings(timezone=ZoneInfo(zone))
    now = MIDNIGHT + hour * HOUR
    account.claim_daily(HOUSE, now)
    with pytest.raises(accounts.DailyClaimed) as raised:
        account.claim_daily(moved, now + 1)
    assert moved.calendar.day(raised.value.due) > HOUSE.calendar.day(now)
    assert account.claim_daily(moved, raised.value.due) == chips(220)


@pytest.mark.parametrize(
    ("has", "settings", "paid"),
    [
        (990, {"min_bet": chips(1000)}, 10),
        (0, {"top_up": chips(5000)}, 1000),
        (0, {"top_up": chips(30)}, 30),
    ],
)
def test_a_top_up_never_passes_the_starting_chips(has, settings, paid):
    account = Account(1, 1, wallet=chips(has))
    assert account.claim_top_up(ServerSettings(**settings), MIDNIGHT) == chips(paid)


@pytest.mark.parametrize(
    ("has", "settings"), [(0, {"top_up": 0}), (1200, {"min_bet": chips(2000)})]
)
def test_there_may_be_no_top_up_at_all(has, settings):
    with pytest.raises(accounts.Broke):
        Account(1, 1, wallet=chips(has)).claim_top_up(ServerSettings(**settings), MIDNIGHT)
