"""Clearing damaged tables, so that nobody's chips stay on them."""

import logging
from collections import Counter
from collections.abc import Iterable

from storage import accounts, holds, ledger, tables, tournaments
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.tables import DamagedTable, TableId

log = logging.getLogger(__name__)


def clear_damaged_tables(
    unit: ExclusiveUnitOfWork, server_id: int, also: Iterable[TableId] = ()
) -> list[TableId]:
    """Reset the unreadable tables among those with stakes and those in `also`, and return them.

    A damaged table cannot say whose chips it held. So each player gets back what they have staked
    beyond their stakes at readable tables, and all of a server's damaged stakes go back together.
    Fees and prices stay held, and a damaged tournament table's stake goes back to its stack.
    """
    damaged, readable_stakes = [], Counter[int]()
    for table_id in {*unit.read(tables.with_stakes, server_id), *also}:
        try:
            stakes = unit.read(tables.read, table_id).table.stakes()
            readable_stakes.update({} if table_id.tournament_id else stakes)
        except DamagedTable:
            damaged.append(table_id)
    if damaged:
        log.warning("Clearing tables that cannot be read: %s", ", ".join(map(str, damaged)))
        held = unit.read(holds.held_off_tables, server_id)
        for player_id, staked in unit.read(tables.staked_by_player, server_id).items():
            lost = max(staked - readable_stakes[player_id] - held[server_id, player_id], 0)
            account = accounts.get(unit, server_id, player_id)
            ledger.transfer(unit, account, lost, ledger.Kind.REFUND)
        for table_id in damaged:
            unit.put(tables.ref(table_id), tables.new(table_id))
            if entrant := unit.get(tournaments.entrant_ref(table_id.channel_id, table_id.owner_id)):
                entrant.staked = 0
        unit.flush()
    return damaged


def tables_of(unit: ExclusiveUnitOfWork, server_id: int, user_id: int) -> list[TableId]:
    """Return the tables on which the player has chips from their wallet."""
    account = accounts.find(unit, server_id, user_id)
    if not (account and account.staked):
        return []
    clear_damaged_tables(unit, server_id)
    return [
        table_id
        for table_id in unit.read(tables.with_stakes, server_id)
        if table_id.owner_id in (0, user_id)
        and not table_id.tournament_id
        and user_id in tables.get(unit, table_id).table.stakes()
    ]
