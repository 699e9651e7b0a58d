"""Leaderboards, imports and a new season in a very large server, on SQLite.

The players come in through a real import, and their scores through SQL. Each of them is on each
board, apart from one in a hundred who is banned. A board's first page is timed with the caller's
rank, while others play.
"""

import argparse
import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.features.imports.reader import read_balances
from bot.features.imports.service import IN_DISCORD, ON_COMMAND_LINE, ImportLimits, Imports
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.management.service import Management
from bot.features.tables.service.tables import Tables
from bot.hosting.opening import throwaway_casino
from domain.economy.calendar import Calendar
from domain.moves import Move
from domain.stats.leaderboards import RUNNING_PERIODS, Board, Period
from domain.views import Phase
from storage.leaderboards import period_number

REPEATS = 15
PLAYING = 10
BANNED_ONE_IN = 100
SECONDS_BETWEEN_PRESSES = 0.2

SERVER = 2
FIRST_ID = 10**18 + 1
LAST = FIRST_ID  # the player who is last on each board
REQUEST_IDS = count(1)


def caller(user_id: int) -> Caller:
    return Caller(next(REQUEST_IDS), SERVER, user_id, Person(user_id, "Player"))


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = perf_counter()
    yield
    print(f"  {what}: {perf_counter() - start:.2f} s", flush=True)


async def move_in(casino: Casino, players: int, limits: ImportLimits, seed: int) -> None:
    worths = Random(seed)
    rows = [f"{FIRST_ID + n},{n and worths.randint(10**4, 10**6)},P{n}" for n in range(players)]
    data = "\n".join(["user_id,chips,name", *rows]).encode()
    with timed(f"Import of {players:,} rows, reading and preview"):
        if limits is IN_DISCORD:
            preview = await casino[Imports].preview(SERVER, data)
        else:
            file = read_balances(data, SERVER, max_rows=limits.rows)
            preview = await casino[Imports].compare(SERVER, file)
    with timed(f"Import of {players:,} rows, writing (presses wait)"):
        await casino[Imports].apply(SERVER, preview.file)


def fill_scores(casino: Casino) -> None:
    with closing(sqlite3.connect(str(casino.database.file))) as database, database:
        database.execute("PRAGMA cache_size=-500000")
        for period in RUNNING_PERIODS:
            database.execute(
                "INSERT INTO standings (server_id, user_id, period, net, biggest_win, streak) "
                "SELECT server_id, user_id, ?, worth - 5000000, worth / 10 + 10, "
                "CASE WHEN ? THEN worth / 500000 + min(worth, 1) + 1 END FROM accounts NOT INDEXED",
                (period_number(period, 1, Calendar(), casino.clock.now()), period is Period.SEASON),
            )
        database.execute("UPDATE accounts SET played_at = ?", (casino.clock.now(),))
        database.execute("UPDATE standings SET titles = streak WHERE streak IS NOT NULL")
        database.execute(
            "INSERT INTO reports (user_id, server_id, report, skill) "
            "SELECT user_id, server_id, '', worth / 100 - 100001 FROM accounts NOT INDEXED"
        )
        database.execute(
            "INSERT INTO bans (user_id, server_id, reason) "
            "SELECT user_id, server_id, '' FROM accounts WHERE user_id % ? = 0",
            (BANNED_ONE_IN,),
        )


@asynccontextmanager
async def others_playing(casino: Casino) -> AsyncIterator[None]:
    async def pressed(start: float) -> None:
        times.append(1000 * (perf_counter() - start))
        await asyncio.sleep(SECONDS_BETWEEN_PRESSES)

    async def play(user_id: int) -> None:
        key = caller(user_id).table(solo=False)
        while not done.is_set():
            start = perf_counter()
            round = (await casino[Tables].bet(caller(user_id), "10")).round
            await pressed(start)
            while round.phase is not Phase.OVER:
                move = Move.NO_INSURANCE if round.phase is Phase.INSURANCE else Move.STAND
                start = perf_counter()
                (round,) = await casino[Tables].play(caller(user_id), key, round.id, move)
                await pressed(start)
            casino[Tables].shown(round.id)

    times: list[float] = []
    done, began = asyncio.Event(), perf_counter()
    async with asyncio.TaskGroup() as players:
        for place in range(1, PLAYING + 1):
            players.create_task(play(FIRST_ID + place))
        yield
        done.set()
    rate = len(times) / (perf_counter() - began)
    print(f"  Meanwhile {rate:.0f} presses a second: {summary(times)}")


def summary(times: list[float]) -> str:
    return f"median {median(times):.1f} ms, slowest {max(times):.1f} ms"


async def time_board(casino: Casino, query: BoardQuery) -> None:
    times = []
    for _ in range(REPEATS):
        start = perf_counter()
        board = await casino[Leaderboards].page(SERVER, LAST, query)
        times.append(1000 * (perf_counter() - start))
    assert board.own
    period = f"season {query.season}, ended" if query.season else query.period
    first, *later = times
    print(f"  {query.board}, {period}, rank {board.own.rank:,}: first {first:.0f} ms", end="")
    print(f", then {summary(later)}", flush=True)


async def measure(players: int) -> None:
    print(f"{players:,} players")
    async with throwaway_casino() as casino:
        await move_in(casino, players, ON_COMMAND_LINE, seed=1)
        await move_in(casino, min(players, IN_DISCORD.rows), IN_DISCORD, seed=2)
        fill_scores(casino)
        async with others_playing(casino):
            for board in Board:
                for period in RUNNING_PERIODS if board.has_periods else [Period.SEASON]:
                    await time_board(casino, BoardQuery(board, period))
        with timed("New season (presses wait)"):
            await casino[Management].new_season(caller(LAST), ending=1)
        async with others_playing(casino):
            await time_board(casino, BoardQuery(season=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="*", default=[100_000, 1_000_000])
    for players in parser.parse_args().players:
        asyncio.run(measure(players))


if __name__ == "__main__":
    main()
