"""speed: beside the floor. quiet: idle, and at five presses a second. calls: Python calls.

size: with small and large books. soak: memory over a long run.
"""

import argparse
import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.presses.calls import count_calls
from benchmarks.presses.crowd import Crowd, Figures, cpu_seconds
from benchmarks.presses.filling import TRANSFERS_FOR_EACH_TABLE, fill
from bot.core.casino import Casino
from bot.discord_ui.emojis import NAMES
from bot.hosting.opening import open_casino
from domain.chips import chips
from domain.economy.server_settings import ServerSettings
from storage import server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.waiting import until

AT_ONCE = 200
OVERLOAD = 1500
QUIET_RATE = 5
TURNS = 5
WARM_UP_TURNS = 3  # The grader meets the common hands in this time.
KEPT = 5000


@asynccontextmanager
async def running(bot: BotProcess) -> AsyncIterator[float]:
    """Gives the seconds that it took to start."""
    started = time.perf_counter()
    try:
        await bot.start()
        yield time.perf_counter() - started
    finally:
        await bot.kill()


def casino_in(folder: Path) -> AbstractAsyncContextManager[Casino]:
    return open_casino(f"sqlite:///{folder / 'casino.db'}")


async def set_up(discord: Loopback, bot: BotProcess) -> None:
    """A first start migrates and draws the deck, with libraries that a later one never loads."""
    async with running(bot):
        await until(lambda: len(discord.emojis) == len(NAMES))


async def enrich(crowd: Crowd, folder: Path) -> None:
    """Or in a long run the players would run dry, and be refused."""

    def change(unit: UnitOfWork) -> None:
        for server in crowd.servers:
            unit.put(server_settings.ref(server.id), ServerSettings(starting_chips=chips(100_000)))

    async with casino_in(folder) as casino:
        await casino.database.write(change, Scope())


async def audit(folder: Path) -> None:
    async with casino_in(folder) as casino:
        faults = (await casino.audit()).faults
    print(f"Audit: {faults or 'the books balance'}")


def middle(runs: list[Figures]) -> Figures:
    return Figures(*map(median, zip(*(vars(run).values() for run in runs), strict=True)))


def table(floor: Figures, full: Figures, quarter: Figures) -> str:
    return f"Floor        {floor}\nFull speed   {full}\nA quarter    {quarter}"


async def measure_floor(
    folder: Path, crowd: Crowd, ours: Figures, seconds: float, rate: float | None = None
) -> Figures:
    """The floor repeats what this crowd saw, in as many calls as the bot made for its figures."""
    samples = folder / "messages.json"
    samples.write_text(json.dumps(crowd.samples))
    settings = {"MESSAGES": samples, "EDITS_PER_PRESS": ours.edits}
    async with Loopback(keep=KEPT) as discord:
        alike = Crowd(discord, crowd.at_once)
        floor = BotProcess(discord, folder, entry="benchmarks.presses.floor:main", **settings)
        async with running(floor):
            return await alike.measure(floor, seconds, rate)


async def speed(discord: Loopback, folder: Path, seconds: float) -> None:
    """The two take turns, so that a change in the machine's speed falls on both."""
    crowd, throng = Crowd(discord, AT_ONCE), Crowd(discord, OVERLOAD)
    ours = BotProcess(discord, folder, "bot")
    floors, fulls, quarters = [], [], []
    await set_up(discord, ours)
    await enrich(crowd, folder)
    async with running(ours):
        await crowd.measure(ours, WARM_UP_TURNS * seconds)
        for _ in range(TURNS):
            fulls.append(await crowd.measure(ours, seconds))
            floors.append(await measure_floor(folder, crowd, fulls[-1], seconds))
            quarters.append(await crowd.measure(ours, seconds, rate=floors[-1].rate / 4))
            print(table(floors[-1], fulls[-1], quarters[-1]), end="\n\n", flush=True)
        overload = await throng.measure(ours, seconds)
    low, full, quarter = middle(floors), middle(fulls), middle(quarters)
    print(f"Medians of {TURNS}:\n{table(low, full, quarter)}\n{OVERLOAD} at once {overload}")
    print(f"Rate: {full.rate / low.rate:.2f} of the floor's")
    print(f"p99 at a quarter of its rate: {quarter.p99_ms:.0f} ms")
    print(f"Memory: {full.memory_mb / low.memory_mb:.2f} times the floor's")
    print(await count_calls(folder))
    await audit(folder)


async def quiet(discord: Loopback, folder: Path, seconds: float) -> None:
    crowd, ours = Crowd(discord, QUIET_RATE), BotProcess(discord, folder, "bot")
    floors, runs = [], []
    await set_up(discord, ours)
    await enrich(crowd, folder)
    async with running(ours):
        await asyncio.sleep(seconds)  # A start has chores, such as the day's backup.
        before = sum(cpu_seconds(ours))
        await asyncio.sleep(WARM_UP_TURNS * seconds)
        idle_ms = 1000 * (sum(cpu_seconds(ours)) - before) / (WARM_UP_TURNS * seconds)
        print(f"CPU with nobody playing: {idle_ms:.1f} ms a second", flush=True)
        await crowd.measure(ours, WARM_UP_TURNS * seconds)
        for _ in range(TURNS):
            runs.append(await crowd.measure(ours, seconds, QUIET_RATE))
            floors.append(await measure_floor(folder, crowd, runs[-1], seconds, QUIET_RATE))
            print(f"Floor  {floors[-1]}\nBot    {runs[-1]}", end="\n\n", flush=True)
    low, run = middle(floors), middle(runs)
    print(f"Medians of {TURNS}:\nFloor  {low}\nBot    {run}")
    print(f"One press at {QUIET_RATE} a second: {run.p50_ms / low.p50_ms:.1f} times the floor's")
    await audit(folder)


async def calls(_discord: Loopback, folder: Path, _seconds: float) -> None:
    print(await count_calls(folder))


async def size(discord: Loopback, folder: Path, seconds: float) -> None:
    """Only the bot's own process counts: its grader is still learning the common hands."""
    runs: dict[int, list[Figures]] = {10_000: [], 100_000: []}
    starts: dict[int, list[float]] = {tables: [] for tables in runs}
    await set_up(discord, BotProcess(discord, folder, "bot"))
    for tables in runs:
        await fill(folder / str(tables) / "casino.db", tables)
    for tables in [*runs] * TURNS:
        crowd = Crowd(discord, AT_ONCE)  # The last one's hands are in the other database.
        bot = BotProcess(discord, folder / str(tables), "bot")
        async with running(bot) as start:
            runs[tables].append(await crowd.measure(bot, seconds))
            starts[tables].append(start)
    for tables in runs:
        gigabytes = (folder / str(tables) / "casino.db").stat().st_size / 1e9
        print(
            f"{tables:,} live tables, {tables * TRANSFERS_FOR_EACH_TABLE:,} transfers, "
            f"{gigabytes:.2f} GB; start-up {median(starts[tables]):.1f} s\n  {middle(runs[tables])}"
        )
    small, large = map(middle, runs.values())
    print(f"A press costs {large.cpu_ms / small.cpu_ms:.2f} times as much")
    await audit(folder / "10000")


async def soak(discord: Loopback, folder: Path, seconds: float) -> None:
    crowd, bot = Crowd(discord, AT_ONCE), BotProcess(discord, folder, "bot")
    await set_up(discord, bot)
    await enrich(crowd, folder)
    async with running(bot):
        for _ in range(10):
            print(await crowd.measure(bot, 3 * seconds), flush=True)
    async with casino_in(folder) as casino:
        rounds = await casino.database.read(
            lambda connection: connection.exec_driver_sql("SELECT count(*) FROM rounds").scalar()
        )
    print(f"{rounds:,} rounds, {(folder / 'casino.db').stat().st_size / rounds:.0f} bytes each")
    await audit(folder)


async def main() -> None:
    scenarios = {scenario.__name__: scenario for scenario in (speed, quiet, calls, size, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="speed", choices=scenarios)
    parser.add_argument("--seconds", type=float, default=20, help="of each measurement")
    arguments = parser.parse_args()
    # In the checkout, since a system's temporary folder may be in memory, where a sync is free.
    with TemporaryDirectory(dir=".", prefix=".benchmark-") as folder:
        async with Loopback(keep=KEPT) as discord:
            await scenarios[arguments.scenario](discord, Path(folder).resolve(), arguments.seconds)


if __name__ == "__main__":
    asyncio.run(main())
