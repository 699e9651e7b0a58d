"""Bets that wait for a seat at a shared table, and moving them to a table of the player's own."""

from collections.abc import Callable

from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.table_change import TableChange
from domain import errors
from storage.tables import PRIVATE, TableId


def move(
    shared: TableChange, own: TableChange, player_id: int, request_id: int | None = None
) -> tuple[TableView, list[TableView]]:
    """Deal a waiting bet as it is. Return the new round, and the shared table's changes.

    A round takes the id of its first bet, so a bet that has had a seat needs a new `request_id`.
    """
    bet = shared.table.waiting_bet(player_id)
    if bet is None:
        raise errors.NoWaitingBet
    shared.table.take_back(player_id, shared.context)
    changed = shared.finish()
    round = own.table.place(
        [bet._replace(id=request_id or bet.id)], own.context, purpose="moved bet"
    )
    own.delivery.left_shared_table = True
    own.finish()
    return own.view(round), changed


def deal_overdue(shared: TableChange, begin: Callable[[TableId], TableChange]) -> list[TableView]:
    """Deal each bet that has waited too long at its player's private table."""
    views = []
    for bet in shared.table.overdue_bets(shared.context.now):
        private = begin(shared.stored.id._replace(owner_id=bet.player_id, label=PRIVATE))
        if private.table.round:
            shared.table.keep_waiting(bet.player_id)
        else:
            dealt, changed = move(shared, private, bet.player_id)
            views += [dealt, *changed]
    return views
