"""A busy server with a long history, and a quiet one whose presses are timed."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select

from bot.core.caller import Person
from bot.core.casino import Casino
from bot.features.coach.service.coach import Coach
from bot.features.imports.reader import read_balances
from bot.features.imports.service import Imports
from domain.economy.server_settings import Style
from domain.moves import Move
from storage import schema
from storage.shards import Shards
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.server import Loopback
from tests.support.players import by, deal, play
from tests.support.settings import set_settings

HANDS = 50_000
ROUNDS_OF_REGULAR = 10_000
PLAYERS = 40
ACCOUNTS = 100_000

_ROUNDS_OF_PLAYER = (HANDS - ROUNDS_OF_REGULAR) // PLAYERS
_PAUSE_SECONDS = 0.1


@dataclass
class Timings:
    hits: list[float] = field(default_factory=list)
    others: list[float] = field(default_factory=list)  # These are bets, hints and stands.


class Scene:
    def __init__(self, discord: Loopback, casino: Casino, database_url: str) -> None:
        self.discord = discord
        self.casino = casino
        self.database_url = database_url
        self.busy = discord.add_channel(discord.add_guild("Busy"))
        self.large = discord.add_channel(discord.add_guild("Large"))
        self.quiet = discord.add_channel(discord.add_guild("Quiet"))
        self.manager = discord.add_user("Manager", manage_guild=True)
        self.regular = discord.add_user("Regular")
        self.players = [discord.add_user(f"Player {number}") for number in range(PLAYERS)]

    async def fill(self) -> None:
        """Each player wins one real round, which is then copied."""
        casino, server_id = self.casino, self.busy.guild_id
        rounds = {self.regular: ROUNDS_OF_REGULAR} | dict.fromkeys(self.players, _ROUNDS_OF_PLAYER)
        for user in rounds:
            person = Person(user.id, user.name)
            view = await deal(casino, "10 10 10 9", "10", person, user.id, server_id)
            await play(casino, view, Move.STAND, person)
        await casino[Coach].grade_waiting(Shards())
        for user, count in rounds.items():
            await casino.database.write_exclusively(
                lambda unit, id=user.id, copies=count - 1: unit.execute(_copy_round, id, copies)
            )
        rows = "".join(f"{number},50\n" for number in range(1, ACCOUNTS + 1))
        data, large_id = f"user_id,chips\n{rows}".encode(), self.large.guild_id
        await casino[Imports].apply(large_id, read_balances(data, large_id, max_rows=ACCOUNTS))
        caller = by(Person(self.manager.id, "Manager"), server=self.quiet.guild_id)
        await set_settings(casino, caller, style=Style.PICTURE)

    async def play_quietly(self, timings: Timings, stop: asyncio.Event) -> None:
        """One new player after another bets, asks for a hint and hits, at a picture table."""
        slash, press = self.discord.slash, self.discord.press
        while not stop.is_set():
            user = self.discord.add_user("Visitor")
            table = await _timed(slash(user, self.quiet, "blackjack", solo=True), timings.others)
            if "Hit" in table.buttons:
                await _timed(press(user, table, "Hint"), timings.others)
                table = await _timed(press(user, table, "Hit"), timings.hits)
                assert table.files, table
            if "Stand" in table.buttons:
                await _timed(press(user, table, "Stand"), timings.others)
            await asyncio.sleep(_PAUSE_SECONDS)


async def _timed(interaction: Interaction, seconds: list[float]) -> Any:
    """Wait until the answer shows, which may be later than a deferral."""
    started = time.perf_counter()
    shown = await interaction.result()
    seconds.append(time.perf_counter() - started)
    return shown


def _copy_round(connection: Connection, user_id: int, copies: int) -> None:
    """Every other copy of the transfers runs backwards, so that the balances still add up."""

    def rows_of(table: Any) -> list[dict[str, Any]]:
        found = connection.execute(select(table).filter_by(user_id=user_id)).mappings()
        return [{name: value for name, value in row.items() if name != "id"} for row in found]

    connection.execute(schema.seats.insert(), rows_of(schema.seats) * copies)
    forth = [row for row in rows_of(schema.transfers) if row["kind"] != "opening"]
    back = [row | {"source": row["target"], "target": row["source"]} for row in forth]
    connection.execute(schema.transfers.insert(), (forth + back) * (copies // 2))
