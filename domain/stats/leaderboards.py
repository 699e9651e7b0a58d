"""The leaderboards that there are."""

from enum import StrEnum
from typing import NamedTuple

RECENT_DAYS = 30


class Board(StrEnum):
    RECENT = "recent"  # It ranks the chips of those who played in the last `RECENT_DAYS`.
    CHIPS = "chips"
    NET = "net"
    BIGGEST_WIN = "biggest_win"
    STREAK = "streak"
    SKILL = "skill"
    TITLES = "titles"

    @property
    def ranks_chips(self) -> bool:
        return self in (Board.RECENT, Board.CHIPS)

    @property
    def has_periods(self) -> bool:
        """Whether it is kept for days and weeks as well as for the season."""
        return self in (Board.NET, Board.BIGGEST_WIN)


class Period(StrEnum):
    SEASON = "season"
    WEEK = "week"
    TODAY = "today"
    LAST_WEEK = "last_week"
    YESTERDAY = "yesterday"


RUNNING_PERIODS = (Period.SEASON, Period.WEEK, Period.TODAY)


class BoardRow(NamedTuple):
    rank: int  # Tied players share a rank.
    user_id: int
    name: str
    score: int


class Rival(NamedTuple):
    """The player whom another must pass to gain a place."""

    name: str
    score: int


class PlayRecord(NamedTuple):
    """How much a player has played in a season, and what it won them."""

    rounds: int | None = 0  # It is None where an old season did not count them.
    net: int = 0
