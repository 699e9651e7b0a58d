"""Time one server's presses while another asks for heavy work.

It uses PostgreSQL if TEST_POSTGRES_URL names a server, and otherwise SQLite.
"""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.isolation import loads
from benchmarks.isolation.scene import Scene, Timings
from benchmarks.small_host import megabytes
from bot.core.work_queue import IDLE_SECONDS
from bot.hosting.opening import open_casino
from tests.conftest import POSTGRES, new_postgres_database
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck

_SAMPLE_SECONDS = 0.2
_LEAST_SECONDS = 3  # Each row is measured for at least this long.


async def nothing(scene: Scene) -> str:
    """Nothing"""
    return ""


async def measure(scene: Scene, bot: BotProcess, load: Callable[[Scene], Awaitable[str]]) -> str:
    timings, stop, peak = Timings(), asyncio.Event(), 0.0
    started = time.perf_counter()
    playing = asyncio.create_task(scene.play_quietly(timings, stop))
    loading = asyncio.ensure_future(load(scene))
    while not loading.done() or time.perf_counter() - started < _LEAST_SECONDS:
        peak = max(peak, await asyncio.to_thread(megabytes, bot))
        await asyncio.sleep(_SAMPLE_SECONDS)
    stop.set()
    await playing
    return (
        f"{load.__doc__}\n"
        f"  {len(timings.hits)} Hits in {time.perf_counter() - started:.0f} s: "
        f"median {1000 * median(timings.hits):.0f} ms, slowest {1000 * max(timings.hits):.0f} ms; "
        f"slowest other {1000 * max(timings.others):.0f} ms; {peak:.0f} MB; {loading.result()}"
    )


async def stop_while_busy(scene: Scene, bot: BotProcess) -> str:
    for _ in range(2):
        scene.discord.slash(scene.manager, scene.busy, "casino export", what="hands")
    for player in scene.players:
        scene.discord.slash(player, scene.busy, "stats")
    await asyncio.sleep(1)
    started = time.perf_counter()
    status = await bot.terminate()
    return (
        f"SIGTERM during exports and charts: status {status}, {time.perf_counter() - started:.1f} s"
    )


async def main() -> None:
    async with AsyncExitStack() as stack:
        # It is in the checkout, since the system's temporary folder may be in memory.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=".", prefix=".benchmark-")))
        url = f"sqlite:///{folder.resolve() / 'casino.db'}"
        rows = [nothing, *loads.REQUESTS, loads.all_requests, loads.season]
        if POSTGRES:
            url = await stack.enter_async_context(new_postgres_database())
            rows.append(loads.held_lock)
        discord = await stack.enter_async_context(Loopback(keep=1000))
        add_deck(discord)
        scene = Scene(discord, await stack.enter_async_context(open_casino(url)), url)
        await scene.fill()
        bot = BotProcess(discord, folder.resolve(), "bot", DATABASE_URL=url)
        stack.push_async_callback(bot.kill)
        await bot.start()
        # This lets the bot learn the default rules.
        await discord.slash(scene.regular, scene.quiet, "rules").result()
        await measure(scene, bot, nothing)
        for load in rows:
            print(await measure(scene, bot, load), flush=True)
        await asyncio.sleep(IDLE_SECONDS + 2)
        print(f"Once the idle worker has ended: {megabytes(bot):.0f} MB")
        print(await stop_while_busy(scene, bot))
        print(f"Audit: {(await scene.casino.audit()).faults or 'no faults'}")
        print(f"Errors in the bot's log: {bot.output.count('ERROR')}")
        print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    asyncio.run(main())
