"""One change to a table, with all that it means for the books."""

from collections.abc import Callable

from domain.table.events import Ended, Refunded, Retired, Staked
from domain.table.round import Round
from domain.table.table import Context, TableKey
from domain.table.view import RoundView, view_round
from storage import history, leaderboards, ledger
from storage.db.unit_of_work import Books
from storage.ledger import Kind, Pocket

_ONTO_TABLE = (Pocket.WALLET, Pocket.TABLE)
_OFF_TABLE = (Pocket.TABLE, Pocket.WALLET)


class Sitting:
    """Change `table` with `context`, then call `close`."""

    def __init__(self, books: Books, key: TableKey, now: float, new_seed: Callable[[], bytes]):
        self._books = books
        self.table = books.table(key)
        self.house = books.house(key.server_id)
        self.context = Context(
            now, self.house, lambda user_id: books.account(key.server_id, user_id).wallet, new_seed
        )
        self._before = {round.id: (round, round.version) for round in self.table.rounds}
        self._ended: set[int] = set()

    def view(self, round: Round) -> RoundView:
        return view_round(self.table, round, self.house, just_ended=round.id in self._ended)

    def close(self) -> list[RoundView]:
        """Move the chips and write the history. Gives the rounds that look different now."""
        self._post_events()
        new = {round.id: (round, 0) for round in self.table.rounds}
        rounds = (new | self._before).values()
        return [self.view(round) for round, version in rounds if round.version != version]

    def _post_events(self) -> None:
        books, table, now = self._books, self.table, self.context.now
        server_id = table.key.server_id
        for event in table.events:
            match event:
                case Staked(user_id, amount, purpose):
                    account = books.account(server_id, user_id)
                    ledger.transfer(
                        books, account, amount, _ONTO_TABLE, Kind.STAKE, now, note=str(purpose)
                    )
                case Refunded(user_id, amount):
                    account = books.account(server_id, user_id)
                    ledger.transfer(books, account, amount, _OFF_TABLE, Kind.REFUND, now)
                case Ended():
                    self._ended.add(event.round.id)
                    history.record_round(books, table.key, event, now)
                    if not event.round.cancelled:
                        self._pay(event.round)
                case Retired(shoe):
                    history.record_shoe(books, server_id, shoe)
        table.events.clear()

    def _pay(self, round: Round) -> None:
        books, game, now = self._books, round.dealt, self.context.now
        server_id = self.table.key.server_id
        books.expect(server_id, round.turns)
        for seat in game.seats:
            account, net = books.account(server_id, seat.player.id), game.net(seat.player)
            lost = max(-net, 0)
            for amount, route, kind in (
                (lost, (Pocket.TABLE, Pocket.HOUSE), Kind.LOSS),
                (seat.staked - lost, _OFF_TABLE, Kind.RETURN),
                (max(net, 0), (Pocket.HOUSE, Pocket.WALLET), Kind.WIN),
            ):
                ledger.transfer(books, account, amount, route, kind, now, round_id=round.id)
            if net:  # a push leaves a streak as it is
                account.win_streak = account.win_streak + 1 if net > 0 else 0
            leaderboards.score_round(books, account, net, self.house.season, now)
            round.turns[seat.player.id].balance = account.worth
