"""One change to a table, with all that follows from it: chips, records and what to show."""

from collections.abc import Iterable

from bot.features.tables.service import delivery
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.settlement import purse_of
from domain.table.events import Ended, Refunded, Retired, Staked
from domain.table.round import Cancelled, Round
from domain.table.table import Context
from storage import proofs, tables
from storage.db.unit_of_work import UnitOfWork
from storage.tables import TableId


class TableChange:
    """Change `table` with `context`, and then call `finish`."""

    def __init__(self, unit: UnitOfWork, table_id: TableId) -> None:
        self.unit = unit
        self.purse = purse_of(unit, table_id)
        self.stored = tables.get(unit, table_id)
        self.table, self.delivery = self.stored.table, self.stored.delivery
        self.settings = self.purse.settings
        self.context = Context(unit.now, self.settings, self.purse.funds, unit.new_seed)
        self._version_before = self.table.version
        self._ended: dict[int, Round] = {}

    def view(self, round: Round) -> TableView:
        return delivery.view_of(self.stored, round, self.purse, just_ended=round.id in self._ended)

    def finish(self) -> list[TableView]:
        """Book the change, and return the rounds that look different now."""
        self.book()
        rounds = [each for each in (*self._ended.values(), self.table.round) if each]
        views = [self.view(each) for each in rounds if each.version > self._version_before]
        self._version_before = self.table.version
        return views

    def book(self) -> None:
        """Move the chips and write the records."""
        for event in self.table.events:
            match event:
                case Staked(player_id, amount, purpose):
                    self.purse.stake(player_id, amount, purpose)
                case Refunded(player_id, amount):
                    self.purse.refund(player_id, amount)
                case Ended(round):
                    self._ended[round.id] = round
                    delivery.follow_ending(self.stored, round, self.context.now)
                    if round.game:
                        proofs.record_cards(self.unit, event)
                    if not round.cancelled:
                        self.purse.settle(round)
                case Retired(shoe):
                    proofs.record_shoe(self.unit, self.stored.id.server_id, shoe)
        self.table.events.clear()


def close_tables(unit: UnitOfWork, keys: Iterable[TableId]) -> list[TableView]:
    closed = []
    for table_id in keys:
        table_change = TableChange(unit, table_id)
        table_change.table.cancel(Cancelled.CLOSED, table_change.context)
        closed += table_change.finish()
    return closed
