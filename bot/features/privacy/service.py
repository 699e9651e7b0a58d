"""A person's own data, across all servers."""

import asyncio
import json
from collections.abc import Iterator

from bot.core.downloads import pack
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.features.economy.service.statements import WriteStatement, pack_statement
from bot.features.rewards.service.role_grants import call_off_purchases
from bot.features.tables.service import delivery
from bot.features.tables.service.repair import clear_damaged_tables
from bot.features.tables.service.table_change import TableChange
from bot.features.tournaments.service import entries
from bot.ui.i18n import _
from bot.ui.screen import Download
from domain.economy.accounts import DAY, Account
from storage import accounts, breaks, ledger, log_entries, privacy, server_settings
from storage.db.database import Connection
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.ledger import Kind

KEPT_DAYS = 30

_PAUSE_SECONDS = 0.02  # Between two steps of a deletion, another process can have the database.
_ABOUT = "Amounts are tenths of a chip. Times are seconds since 1970, in UTC."


class StakesLive(Refused):
    pass


class Privacy(Service):
    async def my_data(self, user_id: int) -> Download:
        return await self._read_in_worker(self.queues.files, user_id, _pack_data, user_id)

    async def my_statement(self, user_id: int, write: WriteStatement) -> Download:
        return await self._read_in_worker(
            self.queues.files, user_id, pack_statement, user_id, write
        )

    async def servers_of(self, user_id: int) -> tuple[int, ...]:
        return await self.database.read(privacy.servers_of, user_id)

    async def delete(self, user_id: int) -> None:
        """This is refused while chips are on a table, so that it is no way out of a bad hand.

        The accounts close at once, and a long history then goes in steps. If those are cut short,
        the timer's clean-up takes the rest.
        """
        servers = await self.servers_of(user_id)
        offering = await self.database.read(privacy.servers_with_offers_to, user_id)

        def erase_history(unit: ExclusiveUnitOfWork) -> bool:
            return unit.execute(privacy.erase_history, user_id)

        def change(unit: ExclusiveUnitOfWork) -> bool:
            for server_id in offering:
                entries.call_off_offers_to(unit, server_id, user_id)
            for server_id in servers:
                if account := accounts.find(unit, server_id, user_id):
                    _close_account(unit, account)
            unit.execute(privacy.erase_rows_without_account, user_id, unit.now)
            unit.execute(log_entries.forget, user_id)
            return erase_history(unit)

        has_more = await self.database.write_exclusively(change, Scope((*{*servers, *offering},)))
        while has_more:
            await asyncio.sleep(_PAUSE_SECONDS)
            has_more = await self.database.write_exclusively(erase_history)

    async def take_break(self, user_id: int, seconds: int) -> float:
        """Return when the break ends. A break can be made longer, but never shorter."""

        def change(unit: UnitOfWork) -> float:
            ref = breaks.ref(user_id)
            return unit.put(ref, max(unit.get(ref) or 0, unit.now + seconds))

        # Discord's ids never repeat, so the person's own serves as the lock.
        return await self.database.write(change, Scope((user_id,)))


def _close_account(unit: ExclusiveUnitOfWork, account: Account) -> None:
    server_id, user_id = account.server_id, account.user_id
    naming = unit.read(privacy.tables_naming, server_id, user_id)
    clear_damaged_tables(unit, server_id, naming)
    call_off_purchases(unit, server_id, lambda buyer: buyer.user_id == user_id)
    entries.withdraw(unit, account)
    if account.staked:
        words = _("You have chips on a table. Finish your hands or take your bets back first.")
        raise StakesLive(words)
    for table_id in naming:
        change = TableChange(unit, table_id)
        change.table.forget(user_id)
        delivery.forget(change.delivery, user_id)
        change.finish()
    chips = min(account.wallet, server_settings.get(unit, server_id).starting_chips)
    ledger.transfer(unit, account, -account.wallet, Kind.CLOSING)
    unit.execute(privacy.erase, account, chips, unit.now + KEPT_DAYS * DAY)


def _pack_data(connection: Connection, user_id: int) -> Download:
    return pack("my-data.json", _json_pieces(connection, user_id))


def _json_pieces(connection: Connection, user_id: int) -> Iterator[str]:
    """Write one row on each line, so that a long history is never in memory as objects."""
    yield f'{{"about": {json.dumps(_ABOUT)}'
    for table, rows in privacy.everything(connection, user_id):
        yield f',\n"{table}": ['
        for number, row in enumerate(rows):
            yield (",\n " if number else "\n ") + json.dumps(row, ensure_ascii=False)
        yield "]"
    yield "}\n"
