"""A casino that is already large: many hands in play, and a long ledger."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.core.caller import Caller, Person
from bot.core.clock import Clock
from bot.features.tables.service.tables import Tables
from bot.hosting.opening import open_casino

TRANSFERS_FOR_EACH_TABLE = 100

_SERVER = 1 << 50
# The ids of the benchmark's own players and channels fall among these.
_FIRST_ID = 10**18


class _NextWeek(Clock):
    """So that no deadline falls within the run."""

    def now(self) -> float:
        return super().now() + 7 * 86_400


async def fill(file: Path, tables: int) -> None:
    """One real hand is dealt, and then copied to other players and channels."""
    async with open_casino(f"sqlite:///{file}", clock=_NextWeek()) as casino:
        for request_id in range(1, 100):
            caller = Caller(request_id, _SERVER, 1, Person(_FIRST_ID, "Sleeper"))
            if (await casino[Tables].bet(caller)).round.game.seats[0].moves:
                break
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript(f"""
            PRAGMA synchronous = OFF;
            PRAGMA cache_size = -500000;
            CREATE TEMP TABLE copies AS
                WITH RECURSIVE numbers(n) AS (
                    SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {tables} - 1
                )
                SELECT n, {_SERVER} * (2 + n % 1000) AS server,
                    {_FIRST_ID} + n * {_FIRST_ID // tables} AS user FROM numbers;
            INSERT INTO tables
                SELECT server || ':' || user || ':0', server, user, 0, staked, deadline + n,
                    replace(snapshot, '{_FIRST_ID}', user), idle_since
                FROM copies, (SELECT * FROM tables);
            INSERT INTO accounts
                SELECT user, server, name, wallet, staked, worth, last_bet, win_streak, daily_day,
                    daily_streak, top_up_at, gift_sent_at, gifts_day, gifts_received,
                    plays_privately, reset_at, daily_at, language, played_at
                FROM copies, (SELECT * FROM accounts);
            INSERT INTO transfers (server_id, user_id, at, source, target, amount, kind)
                SELECT server, user, at, source, target, amount, kind
                FROM copies, (SELECT * FROM transfers);
            INSERT INTO transfers (server_id, user_id, at, source, target, amount, kind)
                SELECT server, user, 0, iif(turn % 2, 'house', 'wallet'),
                    iif(turn % 2, 'wallet', 'house'), 100, iif(turn % 2, 'grant', 'take')
                FROM copies CROSS JOIN
                    (SELECT n AS turn FROM copies LIMIT {TRANSFERS_FOR_EACH_TABLE - 2});
        """)
