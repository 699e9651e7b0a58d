"""The leaderboards that there are."""

from enum import StrEnum
from typing import NamedTuple


class Board(StrEnum):
    CHIPS = "chips"
    NET = "net"
    BIGGEST_WIN = "biggest_win"
    STREAK = "streak"
    SKILL = "skill"

    @property
    def has_periods(self) -> bool:
        """Whether it is kept for today and this week as well as for the season."""
        return self in (Board.NET, Board.BIGGEST_WIN)


class Period(StrEnum):
    SEASON = "season"
    WEEK = "week"
    TODAY = "today"


class Standing(NamedTuple):
    rank: int  # Tied players share a rank.
    user_id: int
    name: str
    score: int
