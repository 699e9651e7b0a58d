"""Moving balances in from a file."""

import heapq
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.core import server_log
from bot.core.accounts import returning
from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.imports.reader import BalanceFile, read_balances
from bot.features.management.service import call_off_stakes
from bot.features.tables.service.delivery import TableView
from bot.ui.i18n import _
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.chips import Chips
from domain.economy.accounts import Account
from storage import accounts, balances, privacy
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.db.writer import Scope

SAMPLES = 5


class ImportLimits(NamedTuple):
    size: int
    rows: int

    def check_size(self, size: int) -> None:
        if size > self.size:
            words = _("The file is larger than {size} MB. Split it, and import each part.")
            raise Refused(words.format(size=self.size // 10**6))


# All of an import is one transaction, for which presses wait.
IN_DISCORD = ImportLimits(size=4_000_000, rows=25_000)
ON_COMMAND_LINE = ImportLimits(size=300_000_000, rows=2_000_000)


class Preview(NamedTuple):
    server_id: int
    file: BalanceFile
    before: dict[int, Chips]  # This is what the listed players are worth, if they have accounts.
    samples: list[int]
    names: dict[int, str]  # These are for the samples, and the first few who were capped.
    max_bet: Chips


class Imports(Service):
    async def preview(
        self, server_id: int, data: bytes, bot_id: int | None = None, fields: Sequence[str] = ()
    ) -> Preview:
        """Read a file that came through Discord."""
        read = partial(
            read_balances, data, server_id, max_rows=IN_DISCORD.rows, bot_id=bot_id, fields=fields
        )
        return await self.compare(server_id, await self.queues.files.run(server_id, read))

    async def compare(self, server_id: int, file: BalanceFile) -> Preview:
        before = await self.database.read(balances.worths, server_id, list(file.worths))
        # Players whom the bot knows come first, since a manager can check those.
        samples = heapq.nsmallest(SAMPLES, file.worths, key=lambda user: user not in before)
        named = samples + file.capped[:SAMPLES]
        known = await self.database.read(balances.names, server_id, named)
        names = {user: known.get(user) or _name(file, user) for user in named}
        settings = await self.casino.settings(server_id)
        return Preview(server_id, file, before, samples, names, settings.max_bet)

    async def apply(
        self, server_id: int, file: BalanceFile, manager: Person | None = None
    ) -> list[TableView]:
        """A live stake counts towards the new worth. If it is larger, its game is called off."""

        def is_overstaked(account: Account) -> bool:
            return account.staked > file.worths.get(account.user_id, account.staked)

        def change(unit: ExclusiveUnitOfWork) -> list[TableView]:
            closed = call_off_stakes(unit, server_id, is_overstaked)
            for user_id in file.worths.keys() & unit.read(privacy.leavers, server_id):
                left = unit.read(returning, server_id, user_id, unit.now)
                if left and not accounts.find(unit, server_id, user_id):
                    accounts.add(unit, left.account)  # It has the cooldowns that they left with.
            rows = ((id, file.worths[id], _name(file, id)) for id in sorted(file.worths))
            unit.execute(balances.set_worths, server_id, rows, unit.now)
            server_log.record(unit, server_id, Event.IMPORT, manager, count=len(file.worths))
            return closed

        return await self.database.write_exclusively(change, Scope((server_id,)))


def _name(file: BalanceFile, user_id: int) -> str:
    return one_line(file.names.get(user_id, ""), LONGEST_NAME)
