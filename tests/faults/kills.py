"""Kills `blackjack bot` at random moments under load, and checks that nothing was lost."""

import argparse
import asyncio
import secrets
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.faults.crowd import Crowd
from tests.faults.life import close_the_books, life
from tests.faults.witness import Witness
from tests.loopback.in_process import WatchedClock
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.tables import add_deck
from tests.loopback.waiting import until

_AT_ONCE = 20  # interactions that are waiting for their answer
_MOST_ANSWERS = 100  # in one life


async def kill_under_load(folder, seed, kills):
    """Gives the numbers of interactions answered and of rounds played."""
    rng, file, clock = Random(seed), folder / "casino.db", WatchedClock()
    async with Loopback(shard_count=2) as discord, BotProcess(discord, folder, "bot") as bot:
        add_deck(discord)
        witness, crowd = Witness(discord, file), Crowd(discord, rng, players=40, servers=4)
        for number in range(1, kills + 1):
            await bot.start()
            await _keep_busy(crowd, rng.randint(_AT_ONCE, _MOST_ANSWERS))
            await asyncio.sleep(rng.uniform(0, 0.02))
            await bot.kill()
            assert "Traceback" not in bot.output, bot.output
            witness.excuse_strays()
            print(f"Kill {number}", flush=True)
        # The last life is on a clock that can be hurried past each deadline.
        clock.time = time.time()
        async with life(discord, file, clock, lambda: rng.randbytes(32)) as last:
            rounds = await close_the_books(last.bot, witness, crowd.acts)
    return sum(bool(act.interaction.callback) for act in crowd.acts), rounds


async def _keep_busy(crowd, answers):
    sent = []

    def is_enough():
        answered = sum(bool(interaction.callback) for interaction in sent)
        while len(sent) < answered + _AT_ONCE:
            sent.append(crowd.act().interaction.deliver())
        return answered >= answers

    await until(is_enough)


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.kills", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    with TemporaryDirectory() as folder:
        answered, rounds = asyncio.run(kill_under_load(Path(folder), options.seed, options.kills))
    print(f"Nothing was lost: {options.kills} kills, {answered:,} answers, {rounds:,} rounds.")


if __name__ == "__main__":
    main()
