"""One change to a table, with all that follows from it: chips, records and what to show."""

from collections.abc import Callable, Iterable

from bot.core.service import Service
from bot.features.tables.service import delivery
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.settlement import terms_of
from domain.table.events import Ended, Refunded, Retired, Staked
from domain.table.round import Cancelled, Round
from domain.table.table import Context
from storage import proofs, tables
from storage.db.unit_of_work import UnitOfWork
from storage.tables import TableId


class TableChange:
    """Change `table` with `context`, and then call `finish`."""

    def __init__(
        self, unit: UnitOfWork, table_id: TableId, now: float, new_seed: Callable[[], bytes]
    ) -> None:
        self.unit = unit
        self._terms = terms_of(unit, table_id, now)
        self.stored = tables.get(unit, table_id)
        self.table, self.delivery = self.stored.table, self.stored.delivery
        self.settings, self.purse = self._terms.settings, self._terms.purse
        self.context = Context(now, self.settings, self.purse.funds, new_seed)
        self._version_before = self.table.version
        self._ended: list[Round] = []

    def view(self, round: Round) -> TableView:
        just_ended = any(round is ended for ended in self._ended)
        return delivery.view_of(self.stored, round, self._terms, just_ended=just_ended)

    def note_balance(self, round: Round, player_id: int) -> None:
        state = round.seat_states[player_id]
        state.balance, state.top_up_due, state.daily_is_ready = self.purse.balance(player_id)

    def finish(self) -> list[TableView]:
        """Move the chips and write the records. Return the rounds that look different now."""
        for event in self.table.events:
            match event:
                case Staked(player_id, amount, purpose):
                    self.purse.stake(player_id, amount, purpose)
                case Refunded(player_id, amount):
                    self.purse.refund(player_id, amount)
                case Ended():
                    self._settle(event)
                case Retired(shoe):
                    proofs.record_shoe(self.unit, self.stored.id.server_id, shoe)
        self.table.events.clear()
        rounds = [each for each in (*self._ended, self.table.round) if each]
        views = [self.view(each) for each in rounds if each.version > self._version_before]
        self._version_before = self.table.version
        return views

    def _settle(self, ended: Ended) -> None:
        round = ended.round
        self._ended.append(round)
        delivery.follow_ending(self.stored, round, self.context.now)
        if round.game:
            proofs.record_cards(self.unit, ended)
        if not round.cancelled:
            self.purse.pay(round)
            for player_id in round.seat_states:
                self.note_balance(round, player_id)
            for step in self._terms.after_round:
                step(ended)


def close_tables(service: Service, unit: UnitOfWork, keys: Iterable[TableId]) -> list[TableView]:
    closed = []
    for table_id in keys:
        table_change = TableChange(unit, table_id, service.clock.now(), service.new_seed)
        table_change.table.cancel(Cancelled.CLOSED, table_change.context)
        closed += table_change.finish()
    return closed
