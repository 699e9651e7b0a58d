"""A person's own data, in each server at once."""

from typing import Any

from bot.service.base import Desk
from bot.service.refusals import StakesLive
from bot.service.table_change import Sitting
from domain.economy.accounts import DAY
from domain.table.table import TableKey
from storage import ledger, privacy
from storage.db.batch import Needs
from storage.db.unit_of_work import Books
from storage.ledger import Kind

KEPT_DAYS = 30


class Privacy(Desk):
    async def everything(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        return await self.database.read(privacy.everything, user_id)

    async def delete(self, user_id: int) -> None:
        """Refused while chips are on a table: leaving must be no way out of a bad hand."""

        def change(books: Books) -> None:
            found = [books.find_account(server_id, user_id) for server_id in servers]
            accounts = [account for account in found if account]
            if staked := sum(account.staked for account in accounts):
                raise StakesLive(staked)
            for server_id in [account.server_id for account in accounts]:
                self._delete_in(books, server_id, user_id)

        servers = await self.database.read(privacy.servers_of, user_id)
        await self.database.write(change, Needs(servers, alone=True))

    async def take_break(self, user_id: int, seconds: int) -> float:
        """A break can be made longer, never shorter. Gives its end."""

        def change(books: Books) -> float:
            until = max(books.break_of(user_id), self.clock.now() + seconds)
            books.set_break(user_id, until)
            return until

        # Discord's ids never repeat, so the person's own serves as the lock.
        return await self.database.write(change, Needs((user_id,)))

    def _delete_in(self, books: Books, server_id: int, user_id: int) -> None:
        now = self.clock.now()
        for channel_id, owner_id in privacy.tables_naming(books.written(), server_id, user_id):
            sitting = Sitting(books, TableKey(server_id, channel_id, owner_id), now, self.new_seed)
            sitting.table.forget(user_id)
            sitting.close()
        account = books.account(server_id, user_id)
        chips = min(account.wallet, books.house(server_id).starting_chips)
        ledger.adjust(books, account, -account.wallet, Kind.CLOSING, now)
        privacy.erase(books.written(), account, chips, now + KEPT_DAYS * DAY)
