"""Moving balances in from a file."""

import asyncio
from itertools import islice
from typing import NamedTuple

from bot.balance_file import BalanceFile, read_balances
from bot.balance_file.ids import SHORTEST_SNOWFLAKE
from bot.service.base import Service
from bot.service.delivery import TableView
from bot.service.management import close_tables
from bot.service.refusals import FileTooLarge
from bot.text import LONGEST_NAME, one_line
from domain.chips import Chips
from storage import accounts, balances, privacy, tables
from storage.db.unit_of_work import ExclusiveUnitOfWork

_SAMPLES = 5


class Limits(NamedTuple):
    size: int
    rows: int

    def check_size(self, size: int) -> None:
        if size > self.size:
            raise FileTooLarge(self.size)


# All of an import is one transaction, for which presses wait.
IN_DISCORD = Limits(size=4_000_000, rows=25_000)
ON_COMMAND_LINE = Limits(size=300_000_000, rows=2_000_000)


class Sample(NamedTuple):
    user_id: int
    name: str
    before: Chips | None
    after: Chips


class Preview(NamedTuple):
    file: BalanceFile
    new_players: int
    unchanged: int
    before: Chips  # the listed players' worth together
    after: Chips
    samples: list[Sample]
    short_ids: int


class Imports(Service):
    async def preview(self, server_id: int, data: bytes, limits: Limits) -> Preview:
        limits.check_size(len(data))
        file = await asyncio.to_thread(read_balances, data, server_id, max_rows=limits.rows)
        worths = await self.database.read(balances.worths, server_id, list(file.worths))
        return Preview(
            file,
            new_players=len(file.worths) - len(worths),
            unchanged=sum(file.worths[user] == worth for user, worth in worths.items()),
            before=sum(worths.values()),
            after=sum(file.worths.values()),
            samples=[
                Sample(user, _name(file, user), worths.get(user), worth)
                for user, worth in islice(file.worths.items(), _SAMPLES)
            ],
            short_ids=sum(user < SHORTEST_SNOWFLAKE <= server_id for user in file.worths),
        )

    async def apply(self, server_id: int, file: BalanceFile) -> list[TableView]:
        """A live stake counts towards the new worth. If it is larger, its round is called off."""

        def change(unit: ExclusiveUnitOfWork) -> list[TableView]:
            closed, now = [], self.clock.now()
            for table_id in unit.read(tables.with_stakes, server_id):
                listed = tables.get(unit, table_id).table.stakes().keys() & file.worths.keys()
                if any(accounts.get(unit, server_id, id).staked > file.worths[id] for id in listed):
                    closed += close_tables(self, unit, [table_id])
            for user_id in file.worths.keys() & unit.read(privacy.leavers, server_id):
                left = unit.read(privacy.returning, server_id, user_id, now)
                if left and not accounts.find(unit, server_id, user_id):
                    accounts.add(unit, left[0])  # It has the cooldowns that they left with.
            rows = ((id, file.worths[id], _name(file, id)) for id in sorted(file.worths))
            unit.execute(balances.set_worths, server_id, rows, now)
            return closed

        return await self.database.write_exclusively(change, [server_id])


def _name(file: BalanceFile, user_id: int) -> str:
    return one_line(file.names.get(user_id, ""), LONGEST_NAME)
