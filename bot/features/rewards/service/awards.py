"""Honouring the winners of a week or a season: first the role passes, and then they are named."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from bot.core.service import Service
from bot.core.timer import Schedule
from bot.features.rewards.service.role_grants import CALLS_PER_BEAT, CallResult, pass_title
from domain.economy.rewards import Title
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import Board, BoardRow, Period
from storage import awards, server_settings
from storage.awards import Award, AwardId
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.leaderboards import LeaderboardQueries, period_number

_PLACES = 3
_MOST_WINNERS = 10  # Ties could otherwise make any number of them.
_RETRY_SECONDS = 60


class Announcement(NamedTuple):
    id: AwardId
    number: int
    settings: ServerSettings
    winners: list[BoardRow]


Announce: TypeAlias = Callable[
    [int, Announcement], Awaitable[CallResult]
]  # It takes a channel's id.


def watch_weeks(unit: UnitOfWork, server_id: int, now: float) -> None:
    """Schedule the end of this week, unless a week is scheduled already."""
    ref, settings = awards.ref(AwardId(server_id, Title.WEEK)), server_settings.get(unit, server_id)
    award = unit.get(ref)
    if settings.rewards.honours(Title.WEEK) and (award is None or award.due is None):
        unit.put(ref, _week(settings, settings.calendar.week(now)))


def season_ended(unit: UnitOfWork, server_id: int, season: int, now: float) -> None:
    if server_settings.get(unit, server_id).rewards.honours(Title.SEASON):
        unit.put(awards.ref(AwardId(server_id, Title.SEASON)), Award(season, now))


class Awards(Service):
    def schedule(self, announce: Announce) -> Schedule[AwardId]:
        return Schedule(awards.due, partial(self._serve, announce), CALLS_PER_BEAT)

    async def _serve(self, announce: Announce, award_id: AwardId, _: object) -> None:
        scope = Scope((award_id.server_id,))
        news = await self.database.write(
            lambda unit: _decide(unit, award_id, self.clock.now()), scope
        )
        if news:
            channel_id, outcome = news.settings.rewards.channel_id, CallResult.DONE
            if channel_id and news.winners:
                outcome = await announce(channel_id, news)
            await self.database.write(lambda unit: _finish(unit, news, outcome), scope)


def _decide(unit: UnitOfWork, award_id: AwardId, now: float) -> Announcement | None:
    server_id, title = award_id
    ref, settings = awards.ref(award_id), server_settings.get(unit, server_id)
    award = unit.get(ref)
    if award is None or award.due is None or award.due > now:
        return None
    if title is Title.WEEK:
        last_week = settings.calendar.week(now) - 1
        if last_week < award.number:  # The time zone was changed, and the week goes on.
            unit.put(ref, _week(settings, award.number))
            return None
        if last_week > award.number:  # The bot was down, and only the last week's board is kept.
            award = Award(last_week, now)
    winners = unit.read(_winners, award_id, award.number, settings, now)
    if not award.is_decided:
        pass_title(unit, server_id, title, [row.user_id for row in winners if row.rank == 1], now)
    unit.put(ref, Award(award.number, now + _RETRY_SECONDS, is_decided=True))
    return Announcement(award_id, award.number, settings, winners)


def _winners(
    connection: Connection, award_id: AwardId, number: int, settings: ServerSettings, now: float
) -> list[BoardRow]:
    """Only players who came out ahead can win."""
    if award_id.title is Title.WEEK:
        period = period_number(Period.LAST_WEEK, settings.season, settings.calendar, now)
        board, start = Board.NET, 0
    else:
        board, period, start = Board.CHIPS, number, settings.starting_chips
    ranking = LeaderboardQueries(award_id.server_id, board, period, now, archived=True)
    rows = ranking.page(connection, 0, _MOST_WINNERS)
    return [row for row in rows if row.rank <= _PLACES and row.score > start]


def _finish(unit: UnitOfWork, news: Announcement, outcome: CallResult) -> None:
    ref, settings = awards.ref(news.id), server_settings.get(unit, news.id.server_id)
    award = unit.get(ref)
    if outcome is CallResult.UNKNOWN or award is None or award.number != news.number:
        return
    if news.id.title is Title.WEEK and settings.rewards.honours(Title.WEEK):
        unit.put(ref, _week(settings, news.number + 1))
    else:
        unit.put(ref, award._replace(due=None))


def _week(settings: ServerSettings, week: int) -> Award:
    return Award(week, settings.calendar.start_of_week(week + 1))
