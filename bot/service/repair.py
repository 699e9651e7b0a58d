"""Clearing damaged tables, so that nobody's chips stay on them."""

import logging
from collections.abc import Iterable

from bot.service.settlement import Wallets
from storage import repair, server_settings, tables
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.tables import TableId

log = logging.getLogger(__name__)

# A table's version must keep rising, but a damaged table's is lost. The seconds since this time
# are more than any table's version, and still fit in the 31 bits that a message has for it.
_FIRST_SECOND = 1_700_000_000


def clear_damaged_tables(
    unit: ExclusiveUnitOfWork, server_id: int, now: float, also: Iterable[TableId] = ()
) -> list[TableId]:
    """Reset the unreadable tables among those with stakes and those in `also`, and return them.

    A damaged table cannot say whose chips it held. So each player gets back what they have staked
    beyond their stakes at readable tables, and all of a server's damaged stakes go back together.
    """
    damaged, readable_stakes = unit.read(repair.survey, server_id, also)
    if damaged:
        log.warning("Clearing tables that cannot be read: %s", ", ".join(map(str, damaged)))
        wallets = Wallets(unit, server_id, server_settings.get(unit, server_id), now)
        for player_id, staked in unit.read(repair.staked, server_id).items():
            wallets.refund(player_id, max(staked - readable_stakes[player_id], 0))
        for table_id in damaged:
            fresh = unit.put(tables.ref(table_id), tables.new(table_id))
            fresh.table.last_version = int(now) - _FIRST_SECOND
        unit.flush()
    return damaged
