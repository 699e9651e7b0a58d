"""Clearing damaged tables, so that nobody's chips stay on them."""

import logging
from collections.abc import Iterable

from bot.features.tables.service.settlement import Wallets
from storage import accounts, holds, repair, server_settings, tables, tournaments
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.tables import TableId

log = logging.getLogger(__name__)


def clear_damaged_tables(
    unit: ExclusiveUnitOfWork, server_id: int, now: float, also: Iterable[TableId] = ()
) -> list[TableId]:
    """Reset the unreadable tables among those with stakes and those in `also`, and return them.

    A damaged table cannot say whose chips it held. So each player gets back what they have staked
    beyond their stakes at readable tables, and all of a server's damaged stakes go back together.
    Fees and prices stay held, and a damaged tournament table's stake goes back to its stack.
    """
    damaged, readable_stakes = unit.read(repair.survey, server_id, also)
    if damaged:
        log.warning("Clearing tables that cannot be read: %s", ", ".join(map(str, damaged)))
        wallets = Wallets(unit, server_id, server_settings.get(unit, server_id), now)
        held = unit.read(holds.held_off_tables, server_id)
        for player_id, staked in unit.read(repair.staked, server_id).items():
            accounted_for = readable_stakes[player_id] + held[server_id, player_id]
            wallets.refund(player_id, max(staked - accounted_for, 0))
        for table_id in damaged:
            unit.put(tables.ref(table_id), tables.new(table_id))
            if entrant := unit.get(tournaments.entrant_ref(table_id.channel_id, table_id.owner_id)):
                entrant.staked = 0
        unit.flush()
    return damaged


def tables_of(unit: ExclusiveUnitOfWork, server_id: int, user_id: int, now: float) -> list[TableId]:
    """Return the tables on which the player has chips from their wallet."""
    account = accounts.find(unit, server_id, user_id)
    if not (account and account.staked):
        return []
    clear_damaged_tables(unit, server_id, now)
    return [
        table_id
        for table_id in unit.read(tables.with_stakes, server_id)
        if table_id.owner_id in (0, user_id)
        and not table_id.tournament_id
        and user_id in tables.get(unit, table_id).table.stakes()
    ]
