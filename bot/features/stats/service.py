"""A player's results, how well they played, and their recent rounds."""

from dataclasses import replace
from typing import NamedTuple

from bot.core.caller import Caller
from bot.core.service import Service
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from domain.stats.history import PlayedSeat
from domain.stats.milestones import Milestone, Milestones
from domain.stats.player_stats import PlayerStats, Results
from storage import (
    accounts,
    history,
    leaderboards,
    ledger,
    milestones,
    player_stats,
    server_settings,
    tips,
)
from storage.db.database import Connection

BANKROLL_POINTS = 1000
HISTORY_PAGE = 5


class StatsPage(NamedTuple):
    settings: ServerSettings
    account: Account
    results: Results  # These cover all rounds, while `graded` lacks those that wait for a grade.
    graded: PlayerStats
    bankroll: list[tuple[float, Chips]]
    milestones: list[Milestone]
    titles: int = 0


class HistoryPage(NamedTuple):
    settings: ServerSettings
    page: int
    seats: list[PlayedSeat]
    has_more: bool
    tips_are_off: bool = False


class Statistics(Service):
    async def page(self, server_id: int, user_id: int) -> StatsPage | None:
        """This can be a long read, because any number of seats may be waiting for a grade."""
        return await self._read_in_worker(
            self.queues.charts, server_id or user_id, _read_page, server_id, user_id
        )

    async def history(self, caller: Caller, page: int = 0) -> HistoryPage:
        who, skip = (caller.server_id, caller.person.id), page * HISTORY_PAGE

        def read(connection: Connection) -> HistoryPage:
            seats = history.recent_seats(connection, *who, skip=skip, limit=HISTORY_PAGE + 1)
            settings = server_settings.read(connection, caller.server_id)
            has_more = len(seats) > HISTORY_PAGE
            tips_are_off = bool(tips.are_off_ref(caller.person.id).read(connection))
            return HistoryPage(settings, page, seats[:HISTORY_PAGE], has_more, tips_are_off)

        return await self.database.read(read)


def _read_page(connection: Connection, server_id: int, user_id: int) -> StatsPage | None:
    account = accounts.ref(server_id, user_id).read(connection)
    if account is None:
        return None
    graded = player_stats.read(connection, server_id, user_id)
    results = replace(graded.results)
    for seat in history.seats_after(connection, server_id, user_id, graded.through):
        results.add(seat)
    bankroll = ledger.bankroll(connection, account, BANKROLL_POINTS)
    settings = server_settings.read(connection, server_id)
    titles = leaderboards.titles(connection, server_id, user_id)
    own = milestones.ref(server_id, user_id).read(connection) or Milestones()
    return StatsPage(settings, account, results, graded, bankroll, own.reached, titles)
