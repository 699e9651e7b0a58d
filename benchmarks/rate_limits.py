"""The real `blackjack bot` process under Discord's rate limits, with 100 to 400 ms of latency."""

import argparse
import asyncio
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from tests.support.loopback.limits import RateLimits
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck, cards_of, deal, is_betting, nets_of, round_of
from tests.support.loopback.waiting import until

LIVE_HANDS = 900
CROWD = 24
CROWD_SECONDS = 90
DECLINING = {"No insurance", "No thanks"}


async def live_hand(discord: Loopback, player: Any, channel: Any) -> Any:
    while "Stand" not in (table := await deal(discord, player, channel, "10")).buttons:
        for label in DECLINING & table.buttons.keys():
            await discord.press(player, table, label).result()
    return table


async def restart(discord: Loopback, bot: BotProcess) -> None:
    """Each hand is renewed after the restart, and then times out."""

    def count_call(method: str, path: str, _body: object) -> None:
        if path.startswith("/channels/"):
            calls[int(time.monotonic())] += 1

    guilds, tables = [discord.add_guild() for _ in range(30)], []
    await bot.start()
    for _ in range(LIVE_HANDS // len(guilds)):
        seats = [(discord.add_user("Player"), discord.add_channel(guild)) for guild in guilds]
        tables += await asyncio.gather(*(live_hand(discord, *seat) for seat in seats))
    await asyncio.sleep(1)
    await bot.kill()
    calls: Counter[int] = Counter()
    discord.limits, discord.on_call, started = RateLimits(), count_call, time.monotonic()
    await bot.start()
    while not all(map(nets_of, tables)):
        assert time.monotonic() - started < 600, "some hands never showed their result"
        await asyncio.sleep(1)
    print(
        f"A restart with {len(tables)} live hands: {calls.total():,} channel calls, at most "
        f"{max(calls.values())} a second, and {discord.limits.refused.total()} answers of 429. "
        f"The last result showed after {time.monotonic() - started:.0f} s."
    )


async def crowd(discord: Loopback, bot: BotProcess) -> None:
    """Each player bets again and again in one channel, where one more player never presses."""

    def hand_of(player: Any, earlier: set[tuple[int, int]]) -> Any:
        return next((table for key, table in hands(player).items() if key not in earlier), None)

    def hands(player: Any) -> dict[tuple[int, int], Any]:
        tables = [each for each in channel.by_id.values() if not is_betting(each)]
        dealt = [each for each in tables if cards_of(each).get(player.name)]
        return {(each.id, round_of(each)): each for each in dealt}

    async def play(player: Any, *, is_idle: bool = False) -> None:
        while time.monotonic() < end:
            earlier, started = set(hands(player)), time.monotonic()
            answer = await discord.slash(player, channel, "blackjack", bet="10").result()
            if "no bet was taken" not in answer.text:
                table = await until(lambda: hand_of(player, earlier), pause=0.1)  # noqa: B023
                waits.append(time.monotonic() - started)
            if is_idle:
                return
            while f"⏳ **{player.name}**" in table.text or (
                len(cards_of(table)) == 2 and player.name in cards_of(table) and not nets_of(table)
            ):
                await asyncio.sleep(luck.uniform(1, 3))
                for label in {"Stand", *DECLINING} & table.buttons.keys():
                    presses.append((await discord.press(player, table, label)).seconds)
            await until(lambda: player.name not in waiting_for(table), 120, 0.1)  # noqa: B023
            await asyncio.sleep(luck.uniform(1, 5))

    def waiting_for(table: Any) -> list[str]:
        return [] if nets_of(table) else list(cards_of(table))

    channel, luck = discord.add_channel(discord.add_guild()), Random(1)
    waits: list[float] = []
    presses: list[float] = []
    discord.limits = RateLimits()
    await bot.start()
    end = time.monotonic() + CROWD_SECONDS
    await play(discord.add_user("Idle"), is_idle=True)
    await asyncio.gather(*(play(discord.add_user(f"P{number}")) for number in range(CROWD)))
    print(
        f"{CROWD} players and an idle one: {len(waits)} bets waited a median of "
        f"{median(waits):.1f} s for cards, and at most {max(waits):.1f} s. The slowest of "
        f"{len(presses)} presses took {max(presses):.2f} s. "
        f"Answers of 429: {discord.limits.refused.total()}."
    )


async def main() -> None:
    scenarios = {scenario.__name__: scenario for scenario in (restart, crowd)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=scenarios)
    scenario = scenarios[parser.parse_args().scenario]
    with TemporaryDirectory() as folder:
        async with Loopback() as discord:
            add_deck(discord)
            bot = BotProcess(discord, Path(folder), "bot")
            try:
                await scenario(discord, bot)
            finally:
                await bot.kill()


if __name__ == "__main__":
    asyncio.run(main())
