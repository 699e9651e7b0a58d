"""A crowd plays a booked tournament against `blackjack bot`, under rate limits and SIGKILLs."""

import asyncio
import csv
import io
import sqlite3
import time
from contextlib import closing
from decimal import Decimal
from random import Random
from typing import NamedTuple

from domain.tournament import NOTICE_SECONDS
from tests.support.loopback.interactions import MESSAGE, UPDATE
from tests.support.loopback.limits import RateLimits
from tests.support.loopback.process import BotProcess, run_to_end
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck
from tests.support.loopback.waiting import until

FEE, PRIZE = 20, 500
_EARLY = 3  # This many players enter before the start.
_CHOICES = {"No insurance": 3, "Insurance": 1, "Hit": 3, "Stand": 5, "Double": 1, "Split": 3}
_CHOICES |= {"Deal": 4, "Play again": 4, "×2": 1, "½": 1, "Even money": 1, "No thanks": 3}
_DONE = ("That was your last hand", "You are out")


class Outcome(NamedTuple):
    presses: list  # These are the ones that were answered.
    lost: int  # This many were on their way when the bot was killed.
    refused: int  # This many calls were answered with 429.

    @property
    def follow_ups(self):
        return sum(len(press.followups) for press in self.presses)

    @property
    def deferred(self):
        """A second tap counts too, since its answer is the same."""
        return sum(press.callback not in (MESSAGE, UPDATE) for press in self.presses)


class _Night:
    def __init__(self, discord, pause):
        self.discord, self.pause = discord, pause
        self.presses, self.lost, self.kills = [], 0, 0
        self.is_up = asyncio.Event()

    async def play(self, player, message, rng):
        """After a kill, the player presses again on what they can see."""
        table = None
        await asyncio.sleep(rng.uniform(0, self.pause[1]))
        while not (table and any(words in table.text for words in _DONE)):
            if labels := [label for label in _CHOICES if table and label in table.buttons]:
                (label,) = rng.choices(labels, [_CHOICES[label] for label in labels])
                press = await self._press(player, table, label)
            else:
                press = await self._press(player, message, "Enter")
            await asyncio.sleep(rng.uniform(*self.pause))  # A deferred answer arrives meanwhile.
            table = press.reply.live if press and press.reply else table

    async def _press(self, player, message, label):
        await self.is_up.wait()
        if label not in message.buttons:
            return None
        kills, press = self.kills, self.discord.press(player, message, label)
        answer = asyncio.ensure_future(press)
        while not answer.done() and self.kills == kills:
            await asyncio.wait([answer], timeout=0.5)
        if not answer.done():
            answer.cancel()
            self.lost += 1
            return None
        self.presses.append(answer.result())
        return press


async def play_through_kills(folder, *, entrants, hands, pause, kills=3, patience=60):
    """Each player waits between two presses for a number of seconds in the range `pause`."""
    limits = RateLimits()
    async with Loopback(limits=limits) as discord, BotProcess(discord, folder, "bot") as bot:
        add_deck(discord)
        channel, night = discord.add_channel(discord.add_guild()), _Night(discord, pause)
        manager = discord.add_user("Manager", manage_guild=True)
        players = [discord.add_user(f"P{number}") for number in range(entrants)]
        await bot.start()
        options = {"starts_in": 2940, "hands": hands, "fee": str(FEE), "prize": str(PRIZE)}
        options["ping"] = discord.add_role(channel.guild, "Regulars", 1, mentionable=True)
        await discord.slash(manager, channel, "casino tournament start", **options).result()
        await _skip_ahead(bot, folder, seconds_left=NOTICE_SECONDS)
        await until(lambda: _posts(channel, "Entries are open"), patience)
        message, _call = [each for each in channel.messages if "Enter" in each.buttons]
        for player in players[:_EARLY]:
            await discord.press(player, message, "Enter").result()
        await _skip_ahead(bot, folder, seconds_left=0)
        await until(lambda: _posts(channel, "has begun"), patience)
        await bot.kill()  # It may not yet have stored that it made the call.
        await bot.start()
        night.is_up.set()
        crowd = asyncio.gather(*(night.play(each, message, Random(each.name)) for each in players))
        for number in range(1, kills + 1):
            enough = 2 * entrants * hands * number / (kills + 1)
            await until(lambda enough=enough: len(night.presses) >= enough, patience)
            night.is_up.clear()
            await bot.kill()
            assert "Traceback" not in bot.output, bot.output
            night.kills += 1
            await bot.start()
            night.is_up.set()
        await asyncio.wait_for(crowd, patience)
        await discord.slash(manager, channel, "casino tournament end").result()
        await until(lambda: _posts(channel, "Well played"), patience)
        assert await bot.terminate() == 0
        assert "Traceback" not in bot.output, bot.output
        await _check_results(discord, folder, message, players)
    return Outcome(night.presses, night.lost, limits.refused.total())


async def _skip_ahead(bot, folder, seconds_left):
    """A real process has a real clock, so the start is moved nearer while the bot is dead."""
    await bot.kill()
    with closing(sqlite3.connect(folder / "casino.db")) as database, database:
        times = time.time() + seconds_left, time.time()
        database.execute("UPDATE tournaments SET starts_at = ?, due = ?", times)
    await bot.start()


def _posts(channel, words):
    return [each for each in channel.messages if words in each.text]


async def _check_results(discord, folder, message, players):
    status, report = await run_to_end(discord, folder, "audit")
    assert status == 0, report
    _, sheet = await run_to_end(discord, folder, "export", "tournaments")
    rows = {int(row["user_id"]): row for row in csv.DictReader(io.StringIO(sheet))}
    stacks = [Decimal(row["stack"]) for row in rows.values()]
    with closing(sqlite3.connect(folder / "casino.db")) as database:
        wallets = dict(database.execute("SELECT user_id, wallet FROM accounts"))
    assert sum(Decimal(row["prize"]) for row in rows.values()) == FEE * len(players) + PRIZE
    (_entries,), (call,), (announcement,) = (
        _posts(message.channel, words) for words in ("Entries are open", "has begun", "Well played")
    )
    assert [each for each in players if f"<@{each.id}>" in call.text] == players[:_EARLY]
    verdict = next(line for line in message.text.splitlines() if "🥇" in line)
    for player in players:
        row = rows[player.id]
        assert int(row["place"]) == 1 + sum(stack > Decimal(row["stack"]) for stack in stacks)
        assert wallets[player.id] == 10 * (1000 - FEE + Decimal(row["prize"]))
        assert (f"<@{player.id}>" in announcement.text) == (row["prize"] != "0")
        assert (f"**{player.name}**" in verdict) == (row["place"] == "1")
    assert list(message.files) == ["podium.png"]
