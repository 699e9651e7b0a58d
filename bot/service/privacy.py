"""A person's own data, in each server at once."""

from typing import Any

from bot.service import delivery
from bot.service.base import Service
from bot.service.refusals import StakesLive
from bot.service.repair import clear_damaged_tables
from bot.service.table_change import TableChange
from domain.economy.accounts import DAY
from storage import accounts, breaks, ledger, privacy, server_settings
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.ledger import Kind

KEPT_DAYS = 30


class Privacy(Service):
    async def everything(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        return await self.database.read(privacy.everything, user_id)

    async def delete(self, user_id: int) -> None:
        """Refused while chips are on a table: leaving must be no way out of a bad hand."""

        def change(unit: ExclusiveUnitOfWork) -> None:
            for server_id in servers:
                naming = unit.read(privacy.tables_naming, server_id, user_id)
                clear_damaged_tables(unit, server_id, self.clock.now(), naming)
            found = [accounts.find(unit, server_id, user_id) for server_id in servers]
            opened = [account for account in found if account]
            if staked := sum(account.staked for account in opened):
                raise StakesLive(staked)
            for server_id in [account.server_id for account in opened]:
                self._delete_in(unit, server_id, user_id)

        servers = await self.database.read(privacy.servers_of, user_id)
        await self.database.write_exclusively(change, servers)

    async def take_break(self, user_id: int, seconds: int) -> float:
        """A break can be made longer, never shorter. Gives its end."""

        def change(unit: UnitOfWork) -> float:
            ref = breaks.ref(user_id)
            return unit.put(ref, max(unit.get(ref) or 0, self.clock.now() + seconds))

        # Discord's ids never repeat, so the person's own serves as the lock.
        return await self.database.write(change, Scope((user_id,)))

    def _delete_in(self, unit: ExclusiveUnitOfWork, server_id: int, user_id: int) -> None:
        now = self.clock.now()
        for table_id in unit.read(privacy.tables_naming, server_id, user_id):
            change = TableChange(unit, table_id, now, self.new_seed)
            change.table.forget(user_id)
            delivery.forget(change.delivery, user_id)
            change.finish()
        account = accounts.get(unit, server_id, user_id)
        chips = min(account.wallet, server_settings.get(unit, server_id).starting_chips)
        ledger.adjust(unit, account, -account.wallet, Kind.CLOSING, now)
        unit.execute(privacy.erase, account, chips, now + KEPT_DAYS * DAY)
