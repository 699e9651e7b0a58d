"""Measure the memory of a small server's first start, with its worker. It needs Linux.

Three players play, and use Hint, /stats, /rules, /practice and an export.
"""

import argparse
import asyncio
import resource
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.core.work_queue import IDLE_SECONDS
from bot.discord_ui.emojis import NAMES
from bot.discord_ui.taps import SECOND_TAP_SECONDS
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.waiting import until

_ROUNDS = 10
_SAMPLE_SECONDS = 0.05
_STACK_BYTES = 2**20  # A cap counts each thread's whole stack, whether it is used or not.


def megabytes(bot: BotProcess, kind: str = "pss") -> float:
    """Return the proportional set size of the bot and its worker, or another kind of size."""
    main, total = psutil.Process(bot.pid), 0
    for process in (main, *main.children(recursive=True)):
        with suppress(psutil.Error):  # A worker may end meanwhile.
            # Until a new process has loaded its program, it reports its parent's memory.
            if process is main or process.cmdline() != main.cmdline():
                total += getattr(process.memory_full_info(), kind)
    return total / 1e6


async def play(discord: Loopback, player, channel) -> None:
    for _ in range(_ROUNDS):
        table = await discord.slash(player, channel, "blackjack", bet="10", solo=True).result()
        for label in ("No insurance", "No thanks", "Hint", "Hit", "Stand"):
            if label in table.live.buttons:
                await discord.press(player, table.live, label).result()
                await asyncio.sleep(SECOND_TAP_SECONDS + 0.25)  # A quicker tap may be ignored.
    assert (await discord.slash(player, channel, "rules").result()).files
    question = await discord.slash(player, channel, "practice").result()
    await discord.press(player, question, "Stand").result()
    await discord.slash(player, channel, "stats").result()


async def use(discord: Loopback, channel) -> None:
    await until(lambda: len(discord.emojis) == len(NAMES))
    players = [discord.add_user(f"Player {number}") for number in range(3)]
    await asyncio.gather(*(play(discord, player, channel) for player in players))
    manager = discord.add_user("Manager", manage_guild=True)
    assert (await discord.slash(manager, channel, "casino export", what="hands").result()).files


async def main(cap: int | None) -> None:
    if cap:
        resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, _STACK_BYTES))
    # It is in the checkout, since the system's temporary folder may be in memory.
    with TemporaryDirectory(dir=".", prefix=".benchmark-") as folder:
        async with Loopback() as discord:
            channel = discord.add_channel(discord.add_guild())
            bot = BotProcess(discord, Path(folder).resolve(), "bot")
            try:
                await bot.start()
                if cap:  # The worker inherits the limit, so each process gets half.
                    resource.prlimit(bot.pid, resource.RLIMIT_DATA, (cap * 10**6 // 2,) * 2)
                using, peaks = asyncio.create_task(use(discord, channel)), {"pss": 0.0, "rss": 0.0}
                while not using.done():
                    peaks = {kind: max(peak, megabytes(bot, kind)) for kind, peak in peaks.items()}
                    await asyncio.sleep(_SAMPLE_SECONDS)
                await using
                await asyncio.sleep(IDLE_SECONDS + 2)
                for kind, peak in peaks.items():
                    rest = megabytes(bot, kind)
                    print(f"{kind.upper()}: {peak:.0f} MB at the peak, {rest:.0f} MB at rest")
                print(f"Processes at rest: {len(bot.family())}")
                print(f"Errors in the bot's log: {bot.output.count('ERROR')}")
                assert await bot.terminate() == 0
            finally:
                await bot.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=int, metavar="MB", help="have the kernel refuse more memory")
    asyncio.run(main(parser.parse_args().cap))
