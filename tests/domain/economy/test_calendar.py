from datetime import datetime
from zoneinfo import ZoneInfo

from domain.economy.accounts import HOUR
from domain.economy.calendar import Calendar

NEW_YORK = Calendar(ZoneInfo("America/New_York"))


def march(day, hour=0):
    """The clocks go forward on Sunday the 8th."""
    return datetime(2026, 3, day, hour, tzinfo=NEW_YORK.zone).timestamp()


def test_a_week_begins_on_monday_at_local_midnight():
    assert NEW_YORK.start_of_week(NEW_YORK.week(march(9) - 1)) == march(2)
    assert NEW_YORK.start_of_week(NEW_YORK.week(march(9))) == march(9)


def test_a_day_is_shorter_when_the_clocks_go_forward():
    sunday = NEW_YORK.day(march(8, 23))
    assert NEW_YORK.start_of_day(sunday + 1) - NEW_YORK.start_of_day(sunday) == 23 * HOUR
