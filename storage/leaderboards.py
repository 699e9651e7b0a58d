"""Scores kept as rounds settle, so that a leaderboard is a walk down an index."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, literal, select, union

from domain.chips import Chips
from domain.economy.accounts import DAY, Account
from domain.economy.calendar import Calendar
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import (
    RECENT_DAYS,
    RUNNING_PERIODS,
    Board,
    BoardRow,
    Period,
    PlayRecord,
    Rival,
)
from storage.bans import banned
from storage.db.engines import in_bulk
from storage.db.mapper import Row
from storage.db.queries import at_most, upsert
from storage.db.unit_of_work import UnitOfWork
from storage.schema import Int, accounts, leavers, reports, standings

# The `period` column holds a season's number, or one of these plus a week's or a day's.
_WEEKS = 1_000_000
_DAYS = 2_000_000
_TOTALS = ("rounds", "net", "titles")
_BESTS = ("biggest_win", "streak")


def period_number(period: Period, season: int, calendar: Calendar, now: float) -> int:
    match period:
        case Period.SEASON:
            return season
        case Period.WEEK | Period.LAST_WEEK:
            return _WEEKS + calendar.week(now) - (period is Period.LAST_WEEK)
        case Period.TODAY | Period.YESTERDAY:
            return _DAYS + calendar.day(now) - (period is Period.YESTERDAY)


def score_round(unit: UnitOfWork, account: Account, net: Chips, settings: ServerSettings) -> None:
    won = net if net > 0 else None
    for period in RUNNING_PERIODS:
        number = period_number(period, settings.season, settings.calendar, unit.now)
        streak = account.win_streak or None if period is Period.SEASON else None
        _add(unit, account, number, rounds=1, net=net, biggest_win=won, streak=streak)


def score_title(unit: UnitOfWork, account: Account, season: int) -> None:
    _add(unit, account, season, titles=1)


def titles(connection: Connection, server_id: int, user_id: int) -> int:
    """Count the tournaments that the player has won, in all seasons."""
    query = select(func.sum(standings.c.titles)).filter_by(server_id=server_id, user_id=user_id)
    return int(connection.scalar(query) or 0)


def losses(connection: Connection, server_id: int, user_id: int) -> list[tuple[int, Chips]]:
    """Return each period in which the player is behind, with their net."""
    query = select(standings.c.period, standings.c.net).where(standings.c.net < 0)
    rows = connection.execute(query.filter_by(server_id=server_id, user_id=user_id))
    return [(period, net) for period, net in rows]


def restore_loss(unit: UnitOfWork, account: Account, period: int, net: Chips) -> None:
    _add(unit, account, period, rounds=0, net=net)


def records(
    connection: Connection, server_id: int, season: int, user_ids: list[int]
) -> dict[int, PlayRecord]:
    row = standings.c
    query = select(row.user_id, row.rounds, row.net).filter_by(server_id=server_id, period=season)
    found = connection.execute(query.where(row.user_id.in_(user_ids), row.net.is_not(None)))
    return {user_id: PlayRecord(rounds, net) for user_id, rounds, net in found}


def _add(unit: UnitOfWork, account: Account, period: int, **scores: int | None) -> None:
    key = {"server_id": account.server_id, "user_id": account.user_id, "period": period}
    unit.append(standings, key | dict.fromkeys(_TOTALS + _BESTS) | scores, _merge_scores)


def _merge_scores(old: Any, new: Any) -> Row:
    """A score that neither row has stays null, which keeps the player off its board."""
    totals = {each: func.coalesce(old[each] + new[each], old[each], new[each]) for each in _TOTALS}
    return totals | {
        each: case((new[each] > old[each], new[each]), else_=func.coalesce(old[each], new[each]))
        for each in _BESTS
    }


class LeaderboardQueries:
    """The queries for one leaderboard of one server."""

    def __init__(
        self, server_id: int, board: Board, period: int, now: float, *, archived: bool
    ) -> None:
        if board.ranks_chips and not archived:
            self.table = accounts
        else:
            self.table = reports if board is Board.SKILL else standings
        self.score = self.table.c["worth" if board.ranks_chips else board.value]
        self._scored = (self.table.c.server_id == server_id) & self.score.is_not(None)
        if self.table is standings:
            self._scored &= standings.c.period == period
        elif board is Board.RECENT:
            self._scored &= accounts.c.played_at > now - RECENT_DAYS * DAY
        hidden = [banned(server_id, now)]
        if board is Board.SKILL:  # Deleting a poor record must not be a way to a better rank.
            hidden.append(select(leavers.c.user_id).filter_by(server_id=server_id))
        self._hidden = union(*hidden).subquery()
        self.scope = self._scored & self.table.c.user_id.not_in(select(self._hidden))

    def page(self, connection: Connection, skip: int, limit: int) -> list[BoardRow]:
        rows = connection.execute(
            select(self.table.c.user_id, self._name(), self.score)
            .where(self.scope)
            .order_by(self.score.desc(), self.table.c.user_id.desc())
            .offset(skip)
            .limit(limit)
        )
        page: list[BoardRow] = []
        for place, (user_id, name, score) in enumerate(rows.all(), skip + 1):
            if page:
                rank = page[-1].rank if score == page[-1].score else place
            else:
                rank = self._rank(connection, score) if skip else 1
            page.append(BoardRow(rank, user_id, name or "", score))
        return page

    def standing(self, connection: Connection, user_id: int) -> BoardRow | None:
        row = connection.execute(
            select(self._name(), self.score).where(self.scope, self.table.c.user_id == user_id)
        ).first()
        return row and BoardRow(self._rank(connection, row[1]), user_id, row[0] or "", row[1])

    def next_above(self, connection: Connection, score: int) -> Rival | None:
        """Return the nearest player who has a higher score."""
        row = connection.execute(
            select(self._name(), self.score)
            .where(self.scope, self.score > score)
            .order_by(self.score, self.table.c.user_id)
            .limit(1)
        ).first()
        return row and Rival(row[0] or "", row[1])

    def _rank(self, connection: Connection, score: int) -> int:
        """Subtracting the few hidden players is several times quicker than testing each row."""
        ahead = select(func.count()).where(self._scored, self.score > score)
        is_theirs = self.table.c.user_id == self._hidden.c.user_id
        theirs = select(self.score).where(self._scored, is_theirs).scalar_subquery()
        hidden = select(func.count()).select_from(self._hidden).where(theirs > score)
        shown = select(ahead.scalar_subquery() - hidden.scalar_subquery())
        return int(connection.execute(shown).scalar_one()) + 1

    def _name(self) -> ColumnElement[str]:
        named, row = accounts.alias(), self.table.c
        query = select(named.c.name).filter_by(server_id=row.server_id, user_id=row.user_id)
        return query.scalar_subquery()


@in_bulk
def archive_worths(connection: Connection, server_id: int, season: int) -> None:
    row = accounts.c
    worths = select(row.server_id, row.user_id, literal(season, Int), row.worth)
    worths = worths.filter_by(server_id=server_id)
    insert = upsert(connection, standings, _merge_worth)
    connection.execute(insert.from_select(["server_id", "user_id", "period", "worth"], worths))


def _merge_worth(_old: Any, new: Any) -> Row:
    return {"worth": new.worth}


def clear_scores(connection: Connection, server_id: int, user_id: int) -> None:
    connection.execute(standings.delete().filter_by(server_id=server_id, user_id=user_id))


def drop_past_periods(connection: Connection, now: float, limit: int) -> int:
    """Drop the days and weeks that no board shows any more, in any time zone."""
    dropped = 0
    for first, period in ((_WEEKS, Period.WEEK), (_DAYS, Period.TODAY)):
        last = period_number(period, 0, Calendar(), now - DAY) - 2
        is_past = standings.c.period.between(first, last) & standings.c.net.is_not(None)
        some = at_most(limit, standings, is_past)
        dropped += connection.execute(standings.delete().where(some)).rowcount
    return dropped
