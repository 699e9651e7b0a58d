"""What is done for the host: starting safely, and honouring requests to forget."""

import asyncio
import logging

from bot.core.service import Service
from bot.features.tables.service.table_change import TableChange
from domain.errors import Refusal
from storage import hosting, tables
from storage.db import identity
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.formats import UNREADABLE
from storage.tables import TableId

log = logging.getLogger(__name__)

_CHANGES_AT_ONCE = 200


class Hosting(Service):
    async def abandon_seeds_of_a_copy(self) -> None:
        """A copy holds seeds that the original may have revealed since, so it must not use them."""
        if await self.database.read(identity.is_original):
            return
        ids, abandoned = await self.database.read(tables.ids), 0
        for start in range(0, len(ids), _CHANGES_AT_ONCE):
            some = ids[start : start + _CHANGES_AT_ONCE]
            abandoned += sum(await asyncio.gather(*map(self._abandon_seeds, some)))
        # This comes last, so that the next start finishes the work if this one is cut short.
        await self.database.write_exclusively(lambda unit: unit.execute(identity.claim))
        if abandoned:
            log.info("This database may be a copy, so its tables get new shoes: %d", abandoned)

    async def renew_identity(self) -> None:
        """From now on, an earlier state of the file counts as a copy, even under the same name."""
        await self.database.write_exclusively(lambda unit: unit.execute(identity.renew))

    async def count_players(self, server_id: int | None = None) -> int:
        return await self.database.read(hosting.count_players, server_id)

    async def has_other_records(self, user_id: int) -> bool:
        return await self.database.read(hosting.has_other_records, user_id)

    async def forget_server(self, server_id: int) -> bool:
        """Return whether anything was stored. Rounds in play go too, with the wallets they owe."""
        return bool(
            await self.database.write_exclusively(
                lambda unit: unit.execute(hosting.erase_server, server_id), Scope((server_id,))
            )
        )

    async def _abandon_seeds(self, table_id: TableId) -> bool:
        def change(unit: UnitOfWork) -> bool:
            stored = unit.get(tables.ref(table_id))
            table = stored and stored.table
            if not table or not (table.next_seed or (table.shoe and table.shoe.seed)):
                return False
            table_change = TableChange(unit, table_id)
            table_change.table.abandon_seeds()
            table_change.finish()
            return True

        scope = Scope((table_id.server_id,), (tables.ref(table_id),))
        try:
            return await self.database.write(change, scope)
        except (*UNREADABLE, Refusal):
            return False  # A table that cannot be read deals nothing, and the audit reports it.
