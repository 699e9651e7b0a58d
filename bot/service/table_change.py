"""One change to a table, with all that it means for the books."""

from collections.abc import Callable

from domain.table.events import Ended, Refunded, Retired, Staked
from domain.table.round import Round
from domain.table.table import Context, TableId
from domain.table.view import RoundView, view_round
from storage import history, leaderboards, ledger, proofs
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind, Pocket

_ONTO_TABLE = (Pocket.WALLET, Pocket.TABLE)
_OFF_TABLE = (Pocket.TABLE, Pocket.WALLET)


class TableChange:
    """Change `table` with `context`, then call `close`."""

    def __init__(self, unit: UnitOfWork, key: TableId, now: float, new_seed: Callable[[], bytes]):
        self._books = unit
        self.table = unit.table(key)
        self.settings = unit.settings(key.server_id)
        self.context = Context(
            now,
            self.settings,
            lambda user_id: unit.account(key.server_id, user_id).wallet,
            new_seed,
        )
        self._before = {round.id: (round, round.version) for round in self.table.rounds}
        self._ended: set[int] = set()

    def view(self, round: Round) -> RoundView:
        return view_round(self.table, round, self.settings, just_ended=round.id in self._ended)

    def close(self) -> list[RoundView]:
        """Move the chips and write the history. Gives the rounds that look different now."""
        self._post_events()
        new = {round.id: (round, 0) for round in self.table.rounds}
        rounds = (new | self._before).values()
        return [self.view(round) for round, version in rounds if round.version != version]

    def _post_events(self) -> None:
        unit, table, now = self._books, self.table, self.context.now
        server_id = table.key.server_id
        for event in table.events:
            match event:
                case Staked(user_id, amount, purpose):
                    account = unit.account(server_id, user_id)
                    ledger.transfer(
                        unit, account, amount, _ONTO_TABLE, Kind.STAKE, now, note=str(purpose)
                    )
                case Refunded(user_id, amount):
                    account = unit.account(server_id, user_id)
                    ledger.transfer(unit, account, amount, _OFF_TABLE, Kind.REFUND, now)
                case Ended():
                    self._ended.add(event.round.id)
                    history.record_round(unit, table.key, event, now)
                    if not event.round.cancelled:
                        self._pay(event.round)
                case Retired(shoe):
                    proofs.record_shoe(unit, server_id, shoe)
        table.events.clear()

    def _pay(self, round: Round) -> None:
        unit, game, now = self._books, round.dealt, self.context.now
        server_id = self.table.key.server_id
        unit.expect(server_id, round.seat_states)
        for seat in game.seats:
            account, net = unit.account(server_id, seat.player.id), game.net(seat.player)
            lost = max(-net, 0)
            for amount, route, kind in (
                (lost, (Pocket.TABLE, Pocket.HOUSE), Kind.LOSS),
                (seat.staked - lost, _OFF_TABLE, Kind.RETURN),
                (max(net, 0), (Pocket.HOUSE, Pocket.WALLET), Kind.WIN),
            ):
                ledger.transfer(unit, account, amount, route, kind, now, round_id=round.id)
            if net:  # a push leaves a streak as it is
                account.win_streak = account.win_streak + 1 if net > 0 else 0
            leaderboards.score_round(unit, account, net, self.settings.season, now)
            round.seat_states[seat.player.id].balance = account.worth
