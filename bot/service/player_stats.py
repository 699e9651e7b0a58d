"""A player's results and how well they played."""

from dataclasses import replace
from typing import NamedTuple

from bot.service.base import Service
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from domain.stats.player_stats import PlayerStats, Results
from storage import accounts, history, ledger, player_stats, server_settings
from storage.db.database import Connection

BANKROLL_POINTS = 1000


class StatsPage(NamedTuple):
    settings: ServerSettings
    account: Account
    results: Results  # of all rounds; `graded` lacks those that wait for a grade
    graded: PlayerStats
    bankroll: list[tuple[float, Chips]]


class Statistics(Service):
    async def page(self, server_id: int, user_id: int) -> StatsPage | None:
        def read(connection: Connection) -> StatsPage | None:
            account = accounts.ref(server_id, user_id).read(connection)
            if account is None:
                return None
            report = player_stats.read(connection, server_id, user_id)
            results = replace(report.results)
            for seat in history.seats_after(connection, server_id, user_id, report.through):
                results.add(seat)
            bankroll = ledger.bankroll(connection, account, BANKROLL_POINTS)
            return StatsPage(
                server_settings.read(connection, server_id), account, results, report, bankroll
            )

        return await self.database.read(read)
