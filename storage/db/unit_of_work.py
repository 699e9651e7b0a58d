"""What one change sees and does. It works on copies, so a refusal leaves nothing behind."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from sqlalchemy import Connection
from sqlalchemy import Table as SqlTable

from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from domain.errors import Refusal
from domain.table.table import Table, TableId
from storage import schema
from storage.db.batch import ACCOUNT_FIELDS, Batch, PlayerKey, table_id
from storage.snapshots import dump_settings, dump_table, load_settings, load_table
from storage.trips import Row

_values_of = attrgetter(*ACCOUNT_FIELDS)


@dataclass(eq=False)
class Repeated(Refusal):
    """This interaction has had its effect already."""


class UnitOfWork:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._houses: dict[int, ServerSettings] = {}
        self._tables: dict[TableId, Table] = {}
        self._accounts: dict[PlayerKey, Account] = {}
        self._breaks: dict[int, float] = {}
        self._added: list[tuple[SqlTable, Row]] = []

    def claim(self, interaction_id: int) -> None:
        if self._batch.receipts[interaction_id]:
            raise Repeated
        self.add(schema.receipts, {"id": interaction_id})

    def settings(self, server_id: int) -> ServerSettings:
        return self._houses.get(server_id) or load_settings(self._batch.houses[server_id])

    def set_settings(self, server_id: int, settings: ServerSettings) -> None:
        self._houses[server_id] = settings

    def table(self, key: TableId) -> Table:
        if key not in self._tables:
            snapshot = self._batch.snapshots[table_id(key)]
            self._tables[key] = load_table(key, snapshot) if snapshot else Table(key)
        return self._tables[key]

    def expect(self, server_id: int, user_ids: Iterable[int]) -> None:
        """Fetch several accounts in one trip."""
        self._batch.fetch_accounts([(server_id, user_id) for user_id in user_ids])

    def find_account(self, server_id: int, user_id: int) -> Account | None:
        key = (server_id, user_id)
        if key not in self._accounts:
            if key not in self._batch.accounts:
                self._batch.fetch_accounts([key])
            if values := self._batch.accounts[key]:
                self._accounts[key] = Account(*values)
        return self._accounts.get(key)

    def account(self, server_id: int, user_id: int) -> Account:
        """One that is known to be open, such as that of a seated player."""
        account = self.find_account(server_id, user_id)
        assert account, f"user {user_id} has no account in server {server_id}"
        return account

    def add_account(self, account: Account) -> None:
        self._accounts[account.server_id, account.user_id] = account

    def break_of(self, user_id: int) -> float:
        """When the player's break from betting ends."""
        return self._breaks.get(user_id) or self._batch.break_of(user_id)

    def set_break(self, user_id: int, until: float) -> None:
        self._breaks[user_id] = until

    def add(self, table: SqlTable, row: Row) -> None:
        self._added.append((table, row))

    @property
    def connection(self) -> Connection:
        """For reading what no change in a batch writes."""
        return self._batch.connection

    def written(self) -> Connection:
        """For a change that runs alone: write what it has done, and hand over the connection."""
        self.stage()
        self._batch.flush()
        self._batch = Batch(self._batch.connection)
        return self._batch.connection

    def stage(self) -> None:
        batch = self._batch
        # All that can fail comes first, so that the batch gets the whole change or none of it.
        tables = [_table_row(table) for table in self._tables.values()]
        houses = {
            server_id: dump_settings(settings) for server_id, settings in self._houses.items()
        }
        for row in tables:
            stored = batch.snapshots[row["id"]]
            if row["snapshot"] != stored and (stored or row["deadline"] is not None):
                batch.snapshots[row["id"]] = row["snapshot"]
                batch.replaced[schema.tables][row["id"]] = row
        for server_id, text in houses.items():
            batch.houses[server_id] = text
            batch.replaced[schema.servers][server_id] = {"server_id": server_id, "house": text}
        for key, account in self._accounts.items():
            if (values := _values_of(account)) != batch.accounts.get(key):
                batch.accounts[key] = values
                row = dict(zip(ACCOUNT_FIELDS, values, strict=True), worth=account.worth)
                batch.replaced[schema.accounts][key] = row
        for user_id, until in self._breaks.items():
            batch.breaks[user_id] = until
            batch.replaced[schema.breaks][user_id] = {"user_id": user_id, "until": until}
        for table, row in self._added:
            batch.added[table].append(row)
            if table is schema.receipts:
                batch.receipts[row["id"]] = row["id"]
        self._houses, self._tables, self._accounts, self._breaks = {}, {}, {}, {}
        self._added = []


def _table_row(table: Table) -> Row:
    return {
        "id": table_id(table.key),
        **table.key._asdict(),
        "staked": sum(table.stakes().values()),
        "deadline": table.deadline,
        "snapshot": dump_table(table),
    }
