"""A person's own data, in each server at once."""

from typing import Any

from bot.service.base import Service
from bot.service.refusals import StakesLive
from bot.service.table_change import TableChange
from domain.economy.accounts import DAY
from domain.table.table import TableId
from storage import ledger, privacy
from storage.db.batch import Scope
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind

KEPT_DAYS = 30


class Privacy(Service):
    async def everything(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        return await self.database.read(privacy.everything, user_id)

    async def delete(self, user_id: int) -> None:
        """Refused while chips are on a table: leaving must be no way out of a bad hand."""

        def change(unit: UnitOfWork) -> None:
            found = [unit.find_account(server_id, user_id) for server_id in servers]
            accounts = [account for account in found if account]
            if staked := sum(account.staked for account in accounts):
                raise StakesLive(staked)
            for server_id in [account.server_id for account in accounts]:
                self._delete_in(unit, server_id, user_id)

        servers = await self.database.read(privacy.servers_of, user_id)
        await self.database.write(change, Scope(servers, exclusive=True))

    async def take_break(self, user_id: int, seconds: int) -> float:
        """A break can be made longer, never shorter. Gives its end."""

        def change(unit: UnitOfWork) -> float:
            until = max(unit.break_of(user_id), self.clock.now() + seconds)
            unit.set_break(user_id, until)
            return until

        # Discord's ids never repeat, so the person's own serves as the lock.
        return await self.database.write(change, Scope((user_id,)))

    def _delete_in(self, unit: UnitOfWork, server_id: int, user_id: int) -> None:
        now = self.clock.now()
        for channel_id, owner_id in privacy.tables_naming(unit.written(), server_id, user_id):
            table_change = TableChange(
                unit, TableId(server_id, channel_id, owner_id), now, self.new_seed
            )
            table_change.table.forget(user_id)
            table_change.close()
        account = unit.account(server_id, user_id)
        chips = min(account.wallet, unit.settings(server_id).starting_chips)
        ledger.adjust(unit, account, -account.wallet, Kind.CLOSING, now)
        privacy.erase(unit.written(), account, chips, now + KEPT_DAYS * DAY)
