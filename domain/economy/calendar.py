"""A server's days and weeks, which begin at midnight in its time zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

_FIRST_DAY = date(1970, 1, 1)
_FIRST_WEEKDAY = _FIRST_DAY.weekday()
_STREAK_SECONDS = 48 * 3600


class Calendar(NamedTuple):
    """Days and weeks are numbered from 1970, so a date has the same number in each zone."""

    zone: tzinfo = UTC

    def day(self, at: float) -> int:
        return (datetime.fromtimestamp(at, self.zone).date() - _FIRST_DAY).days

    def week(self, at: float) -> int:
        """A week begins on Monday."""
        return (self.day(at) + _FIRST_WEEKDAY) // 7

    def start_of_day(self, day: int) -> float:
        return datetime.combine(_FIRST_DAY + timedelta(day), time(), self.zone).timestamp()

    def start_of_week(self, week: int) -> float:
        return self.start_of_day(7 * week - _FIRST_WEEKDAY)


def next_streak(streak: int, days_later: int, seconds_later: float) -> int:
    """Count another day. Two days in a row where a player lives can skip a date in another zone."""
    return streak + 1 if days_later == 1 or seconds_later < _STREAK_SECONDS else 1
