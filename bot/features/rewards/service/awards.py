"""Honouring those who win a title: they are named, and the role passes to them."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeAlias

from bot.core.service import Service
from bot.core.timer import Schedule
from bot.features.rewards.service.role_grants import CALLS_PER_BEAT, CallResult, Roles, pass_title
from domain.economy.rewards import Title
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import BoardRow
from storage import accounts, awards, ledger, role_grants, server_settings
from storage.awards import Award, AwardId
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope

_PLACES = 3
_RETRY_SECONDS = 60


class Announcement(NamedTuple):
    title: Title
    number: int
    settings: ServerSettings
    winners: list[BoardRow]


# It takes a channel's id.
Announce: TypeAlias = Callable[[int, Announcement], Awaitable[CallResult]]


def follow_settings(unit: UnitOfWork, server_id: int, before: ServerSettings) -> None:
    """Give a title's new role to its holders, and move the week's end with the time zone."""
    rewards = server_settings.get(unit, server_id).rewards
    for title in Title:
        if rewards.role_of(title) != before.rewards.role_of(title):
            holders = unit.read(role_grants.holders, server_id, title)
            pass_title(unit, server_id, title, [each.user_id for each in holders])
    _schedule_week(unit, server_id)


def _schedule_week(unit: UnitOfWork, server_id: int) -> None:
    ref, settings = awards.ref(AwardId(server_id, Title.WEEK)), server_settings.get(unit, server_id)
    if not settings.rewards.honours(Title.WEEK):
        return
    award = unit.get(ref)
    if award is None or award.due is None:
        # A new time zone can bring back a week that has been honoured already.
        earliest = award.number + 1 if award else 0
        unit.put(ref, _week(settings, max(settings.calendar.week(unit.now), earliest)))
    elif not award.is_decided:
        unit.put(ref, _week(settings, award.number))


def season_ended(unit: ExclusiveUnitOfWork, server_id: int, season: int) -> None:
    """Call this before the balances start afresh."""
    if server_settings.get(unit, server_id).rewards.honours(Title.SEASON):
        unit.flush()
        award = Award(season, unit.now, last_transfer=unit.read(ledger.last_id))
        unit.put(awards.ref(AwardId(server_id, Title.SEASON)), award)


def tournament_ended(unit: UnitOfWork, server_id: int, tournament_id: int) -> None:
    if server_settings.get(unit, server_id).rewards.role_of(Title.TOURNAMENT):
        unit.put(awards.ref(AwardId(server_id, Title.TOURNAMENT)), Award(tournament_id, unit.now))


class Awards(Service):
    def schedule(self, announce: Announce, roles: Roles) -> Schedule[AwardId]:
        return Schedule(awards.due, partial(self._serve, announce, roles), CALLS_PER_BEAT)

    async def _serve(self, announce: Announce, roles: Roles, award_id: AwardId, _: object) -> None:
        (server_id, title), now = award_id, self.clock.now()
        write = partial(self.database.write, scope=Scope((server_id,)))
        if not (award := await write(lambda unit: _begin(unit, award_id))):
            return
        settings = await self.casino.settings(server_id)
        has_role, channel_id = settings.rewards.role_of(title), settings.rewards.channel_id
        ranked = await self.database.read(awards.winners, award_id, award, settings, now)
        best = await _best_members(roles, server_id, ranked) if has_role else []
        if best is None:
            return
        winners, outcome = [row for row in ranked if row.rank <= _PLACES], CallResult.DONE
        if channel_id and winners and title is not Title.TOURNAMENT:  # It names its own winners.
            news = Announcement(title, award.number, settings, winners)
            outcome = await announce(channel_id, news)
        await write(lambda unit: _finish(unit, award_id, award.number, best, outcome))


def _begin(unit: UnitOfWork, award_id: AwardId) -> Award | None:
    """Return the award if it is due, and schedule another try in case this one fails."""
    ref, settings = awards.ref(award_id), server_settings.get(unit, award_id.server_id)
    award, last_week = unit.get(ref), settings.calendar.week(unit.now) - 1
    if award is None or award.due is None or award.due > unit.now:
        return None
    if award_id.title is Title.WEEK and award.number != last_week:
        # Either a new time zone has made the week longer, or the bot was down for a whole one.
        unit.put(ref, _week(settings, max(award.number, last_week)))
        return None
    return unit.put(ref, award._replace(due=unit.now + _RETRY_SECONDS))


async def _best_members(roles: Roles, server_id: int, ranked: list[BoardRow]) -> list[int] | None:
    """Return the best placed of those who have not left, or None if Discord does not say."""
    for _rank, tied in groupby(ranked, lambda row: row.rank):
        found = {row.user_id: await roles.find_member(server_id, row.user_id) for row in tied}
        if CallResult.UNKNOWN in found.values():
            return None
        if members := [id for id, result in found.items() if result is CallResult.DONE]:
            return members
    return []


def _finish(
    unit: UnitOfWork, award_id: AwardId, number: int, best: list[int], told: CallResult
) -> None:
    (server_id, title), ref = award_id, awards.ref(award_id)
    award = unit.get(ref)
    if award is None or award.number != number:
        return
    if not award.is_decided:
        # A winner may have deleted their data while Discord was asked about them.
        known = [id for id in best if accounts.find(unit, server_id, id)]
        pass_title(unit, server_id, title, known)
    due = award.due if told is CallResult.UNKNOWN else None
    unit.put(ref, award._replace(due=due, is_decided=True))
    _schedule_week(unit, server_id)


def _week(settings: ServerSettings, week: int) -> Award:
    return Award(week, settings.calendar.start_of_week(week + 1))
