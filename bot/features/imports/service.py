"""Moving balances in from a file."""

import asyncio
import heapq
from collections.abc import Sequence
from functools import partial
from statistics import median_low
from typing import NamedTuple

from bot.core import server_log
from bot.core.accounts import returning
from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.imports.reader import BalanceFile, read_balances
from bot.features.imports.reader.ids import SHORTEST_SNOWFLAKE
from bot.features.rewards.service.role_grants import call_off_purchases
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.repair import clear_damaged_tables
from bot.features.tables.service.table_change import close_tables
from bot.features.tournaments.service.entries import call_off_all
from bot.ui.i18n import _
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from storage import accounts, balances, privacy, tables
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.db.writer import Scope

_SAMPLES = 5
_FAR = 20  # Balances this many times above or below the starting chips call for other settings.
OUTSIZED_BETS = 100  # Play can hardly change the rank of someone with this many maximum bets.


class ImportLimits(NamedTuple):
    size: int
    rows: int
    in_worker: bool = False  # The file is then read behind the queue for files.

    def check_size(self, size: int) -> None:
        if size > self.size:
            words = _("The file is larger than {size} MB. Split it, and import each part.")
            raise Refused(words.format(size=self.size // 10**6))


# All of an import is one transaction, for which presses wait.
IN_DISCORD = ImportLimits(size=4_000_000, rows=25_000, in_worker=True)
ON_COMMAND_LINE = ImportLimits(size=300_000_000, rows=2_000_000)


class Sample(NamedTuple):
    user_id: int
    name: str
    before: Chips | None
    after: Chips


class Preview(NamedTuple):
    file: BalanceFile
    new_players: int
    unchanged: int
    before: Chips  # This is what the listed players are worth together.
    after: Chips
    samples: list[Sample]
    capped: list[Sample]  # These are the first few who were cut to the ceiling.
    short_ids: int
    max_bet: Chips
    outsized: int  # This many balances dwarf the maximum bet.


class Scale(NamedTuple):
    usual: Chips  # This is the median of the imported balances.
    settings: ServerSettings


class Imports(Service):
    async def preview(
        self,
        server_id: int,
        data: bytes,
        limits: ImportLimits,
        bot_id: int | None = None,
        fields: Sequence[str] = (),
    ) -> Preview:
        limits.check_size(len(data))
        read = partial(
            read_balances, data, server_id, max_rows=limits.rows, bot_id=bot_id, fields=fields
        )
        file = await (
            self.queues.files.run(server_id, read) if limits.in_worker else asyncio.to_thread(read)
        )
        return await self.compare(server_id, file)

    async def compare(self, server_id: int, file: BalanceFile) -> Preview:
        worths = await self.database.read(balances.worths, server_id, list(file.worths))
        # Players whom the bot knows come first, since a manager can check those.
        shown = heapq.nsmallest(_SAMPLES, file.worths, key=lambda user: user not in worths)
        capped = file.capped[:_SAMPLES]
        names = await self.database.read(balances.names, server_id, shown + capped)
        max_bet = (await self.casino.settings(server_id)).max_bet

        def sample(user: int) -> Sample:
            name = names.get(user) or _name(file, user)
            return Sample(user, name, worths.get(user), file.worths[user])

        return Preview(
            file,
            new_players=len(file.worths) - len(worths),
            unchanged=sum(file.worths[user] == worth for user, worth in worths.items()),
            before=sum(worths.values()),
            after=sum(file.worths.values()),
            samples=list(map(sample, shown)),
            capped=list(map(sample, capped)),
            short_ids=sum(user < SHORTEST_SNOWFLAKE <= server_id for user in file.worths),
            max_bet=max_bet,
            outsized=sum(worth > OUTSIZED_BETS * max_bet for worth in file.worths.values()),
        )

    async def out_of_scale(self, server_id: int, file: BalanceFile) -> Scale | None:
        """Tell whether the usual imported balance is far from the starting chips."""
        settings = await self.casino.settings(server_id)
        start = settings.starting_chips
        # Many bots list each member who never played, with nothing.
        usual = median_low([worth for worth in file.worths.values() if worth] or [start])
        return Scale(usual, settings) if max(usual, start) >= _FAR * min(usual, start) else None

    async def apply(
        self, server_id: int, file: BalanceFile, manager: Person | None = None
    ) -> list[TableView]:
        """A live stake counts towards the new worth. If it is larger, its game is called off."""

        def is_overstaked(account: Account) -> bool:
            return account.staked > file.worths.get(account.user_id, account.staked)

        def change(unit: ExclusiveUnitOfWork) -> list[TableView]:
            closed, now = list[TableView](), self.clock.now()
            clear_damaged_tables(unit, server_id, now)
            for table_id in unit.read(tables.with_stakes, server_id):
                players = (
                    () if table_id.tournament_id else tables.get(unit, table_id).table.stakes()
                )
                if any(is_overstaked(accounts.get(unit, server_id, id)) for id in players):
                    closed += close_tables(self, unit, [table_id])
            closed += call_off_all(self, unit, server_id, because_of=is_overstaked)
            call_off_purchases(unit, server_id, now, because_of=is_overstaked)
            for user_id in file.worths.keys() & unit.read(privacy.leavers, server_id):
                left = unit.read(returning, server_id, user_id, now)
                if left and not accounts.find(unit, server_id, user_id):
                    accounts.add(unit, left[0])  # It has the cooldowns that they left with.
            rows = ((id, file.worths[id], _name(file, id)) for id in sorted(file.worths))
            unit.execute(balances.set_worths, server_id, rows, now)
            server_log.record(unit, server_id, now, Event.IMPORT, manager, count=len(file.worths))
            return closed

        return await self.database.write_exclusively(change, Scope((server_id,)))


def _name(file: BalanceFile, user_id: int) -> str:
    return one_line(file.names.get(user_id, ""), LONGEST_NAME)
