"""Kills `blackjack bot` at random moments under load, and checks that nothing was lost."""

import argparse
import asyncio
import os
import secrets
import shutil
import signal
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from tests.faults.crowd import Crowd
from tests.faults.life import close_the_books, life
from tests.faults.witness import Witness, refusals_of
from tests.support.loopback.in_process import WatchedClock
from tests.support.loopback.interactions import UPDATE
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck
from tests.support.loopback.waiting import until

_AT_ONCE = 20  # interactions that are waiting for their answer
_MOST_ANSWERS = 100  # in one life
# A new casino follows this many kills, so the checks stay cheap and the bot keeps each receipt.
_KILLS_PER_CASINO = 50
# Downtime does not count towards a tournament, so one life in each casino waits for a bell.
_LONG_LIFE = 25
_REPORTED = (
    *("answers", "stored moves", "rounds", "private rounds", "tournament hands"),
    *("finished tournaments", "duel hands", "finished duels", "purchases", "refunded purchases"),
    "entries to bookings",
    *("side bets", "side bets won"),
)


async def kill_under_load(folder, seed, kills):
    """Count what had been played by the last kill."""
    rng, file, clock = Random(seed), folder / "casino.db", WatchedClock()
    async with Loopback(shard_count=2) as discord, BotProcess(discord, folder, "bot") as bot:
        add_deck(discord)
        witness, crowd = Witness(discord, file), Crowd(discord, rng, players=40, servers=4)
        for number in range(1, kills + 1):
            await bot.start()
            if number == _LONG_LIFE:
                await until(lambda: (witness.next_bell() or 0) < time.time(), 180, pause=0.5)
            if rng.random() < 0.5:  # The timer, which ends duels, beats once a second.
                await _wait_for_answers(crowd, _AT_ONCE)
                await asyncio.sleep(rng.uniform(0, 1.5))
            await _wait_for_answers(crowd, rng.randint(_AT_ONCE, _MOST_ANSWERS))
            assert bot.exit_code is None, bot.output
            if rng.random() < 0.5:
                await _kill_as_it_answers(bot, crowd)
            else:
                await asyncio.sleep(rng.uniform(0, 0.02))
            await bot.kill()
            assert "Traceback" not in bot.output, bot.output
            witness.check_shown_is_stored()
            witness.excuse_strays()
        tally = witness.count_play()
        answered = [act for act in crowd.acts if act.interaction.reply]
        tally.update({"answers": len(answered), "stored moves": witness.count_moves(answered)})
        # A late press is redrawn before it is refused, and a kill can come between the two.
        witness.check_moves_counted(act for act in answered if refusals_of(act.interaction))
        # The last life is on a clock that can be hurried past each deadline.
        clock.time = time.time()
        async with life(discord, file, clock, lambda: rng.randbytes(32)) as last:
            await close_the_books(last.bot, witness, crowd.acts)
    return tally


async def _kill_as_it_answers(bot, crowd):
    """This is the worst moment for a bot that answers a press before the commit."""
    discord, usual = crowd.discord, crowd.discord.on_call

    def kill(_method, path, body):
        if path.endswith("/callback") and body["type"] == UPDATE:
            discord.on_call = usual
            os.killpg(bot.pid, signal.SIGKILL)

    discord.on_call = kill
    await _keep_busy(crowd, lambda _: discord.on_call is usual)


async def _wait_for_answers(crowd, count):
    await _keep_busy(crowd, lambda answered: answered >= count)


async def _keep_busy(crowd, is_enough):
    sent = []

    def send_more():
        answered = sum(bool(interaction.callback) for interaction in sent)
        while len(sent) < answered + _AT_ONCE:
            sent.append(crowd.act().interaction.deliver())
        return is_enough(answered)

    await until(send_more)


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.kills", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    seeds, total = Random(options.seed), Counter()
    for done in range(0, options.kills, _KILLS_PER_CASINO):
        kills = min(_KILLS_PER_CASINO, options.kills - done)
        folder = Path(mkdtemp(prefix="kills-"))
        try:
            total += asyncio.run(kill_under_load(folder, seeds.random(), kills))
        except Exception as error:
            error.add_note(f"The database and the bot's logs are in {folder}")
            raise
        shutil.rmtree(folder)
        print(f"Checked {done + kills:,} kills", flush=True)
    counts = ", ".join(f"{total[what]:,} {what}" for what in _REPORTED)
    print(f"Nothing was lost: {options.kills:,} kills, {counts}.")


if __name__ == "__main__":
    main()
