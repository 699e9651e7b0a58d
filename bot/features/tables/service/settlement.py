"""Where a table's chips come from and go to, and what is recorded when a round ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from bot.core import milestones
from domain.chips import Chips
from domain.economy.accounts import Account, Broke
from domain.economy.server_settings import PERSONAL, ServerSettings
from domain.table.events import Ended
from domain.table.round import Round
from domain.tournament.errors import TournamentOver
from domain.tournament.tournament import Entrant, Standing, Tournament
from storage import accounts, history, leaderboards, ledger, server_settings, tables, tournaments
from storage import milestones as stored_milestones
from storage.db.mapper import Ref
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind, Pocket
from storage.tables import TableId

_ONTO_TABLE = (Pocket.WALLET, Pocket.TABLE)
_OFF_TABLE = (Pocket.TABLE, Pocket.WALLET)


class SeatBalance(NamedTuple):
    chips: Chips
    top_up_due: float | None = None  # It is set if they are broke; 0 means that they need not wait.
    daily_is_ready: bool = False


class Purse(Protocol):
    """The chips that a table plays for."""

    def funds(self, player_id: int) -> Chips:
        """Return what the player has besides their stakes."""

    def staked(self, player_id: int) -> Chips: ...

    def check_may_bet(self, player_id: int) -> None:
        """Refuse a player who could make no bet of any size."""

    def remember_bet(self, player_id: int, amount: Chips) -> None: ...

    def stake(self, player_id: int, amount: Chips, purpose: str) -> None: ...

    def refund(self, player_id: int, amount: Chips) -> None: ...

    def pay(self, round: Round) -> None:
        """Settle each seat of a finished round."""

    def balance(self, player_id: int) -> SeatBalance: ...


@dataclass(slots=True)
class Wallets:
    """The purse of a server's wallets, or of the personal ones."""

    unit: UnitOfWork
    server_id: int
    settings: ServerSettings
    now: float

    def funds(self, player_id: int) -> Chips:
        return self._account(player_id).wallet

    def staked(self, player_id: int) -> Chips:
        return self._account(player_id).staked

    def check_may_bet(self, player_id: int) -> None:
        account, settings = self._account(player_id), self.settings
        if account.is_broke(settings):
            top_up, wait_until = account.top_up_amount(settings), account.top_up_wait(self.now)
            has_daily = account.daily_is_ready(settings, self.now)
            raise Broke(account.worth, settings.min_bet, top_up, wait_until, has_daily)
        account.check_funds(settings.min_bet, "minimum bet")

    def remember_bet(self, player_id: int, amount: Chips) -> None:
        self._account(player_id).last_bet = amount

    def stake(self, player_id: int, amount: Chips, purpose: str) -> None:
        account, note = self._account(player_id), str(purpose)
        ledger.transfer(self.unit, account, amount, _ONTO_TABLE, Kind.STAKE, self.now, note=note)

    def refund(self, player_id: int, amount: Chips) -> None:
        account = self._account(player_id)
        ledger.transfer(self.unit, account, amount, _OFF_TABLE, Kind.REFUND, self.now)

    def pay(self, round: Round) -> None:
        unit, game = self.unit, round.dealt
        unit.prefetch(accounts.ref(self.server_id, player_id) for player_id in round.seat_states)
        for seat in game.seats:
            account, net = self._account(seat.player.id), game.net(seat.player)
            lost = max(-net, 0)
            for amount, route, kind in (
                (lost, (Pocket.TABLE, Pocket.HOUSE), Kind.LOSS),
                (seat.staked - lost, _OFF_TABLE, Kind.RETURN),
                (max(net, 0), (Pocket.HOUSE, Pocket.WALLET), Kind.WIN),
            ):
                ledger.transfer(unit, account, amount, route, kind, self.now, round_id=round.id)

    def balance(self, player_id: int) -> SeatBalance:
        account, settings, now = self._account(player_id), self.settings, self.now
        top_up_due = account.top_up_wait(now) if account.top_up_amount(settings) else None
        return SeatBalance(account.worth, top_up_due, account.daily_is_ready(settings, now))

    def _account(self, player_id: int) -> Account:
        return accounts.get(self.unit, self.server_id, player_id)


@dataclass(slots=True)
class Stack:
    """The purse of one entrant's tournament chips, which never enter the ledger."""

    tournament: Tournament
    entrant: Entrant

    def funds(self, player_id: int) -> Chips:
        return self.entrant.stack - self.entrant.staked

    def staked(self, player_id: int) -> Chips:
        return self.entrant.staked

    def check_may_bet(self, player_id: int) -> None:
        self.tournament.check_may_bet(self.entrant)

    def remember_bet(self, player_id: int, amount: Chips) -> None:
        self.entrant.last_bet = amount

    def stake(self, player_id: int, amount: Chips, purpose: str) -> None:
        self.entrant.staked += amount

    def refund(self, player_id: int, amount: Chips) -> None:
        self.entrant.staked -= amount

    def pay(self, round: Round) -> None:
        entrant = self.entrant
        entrant.stack += round.dealt.net(round.player(entrant.user_id))
        entrant.staked = 0

    def balance(self, player_id: int) -> SeatBalance:
        return SeatBalance(self.entrant.stack)


class Terms(NamedTuple):
    """What a table plays under. The table itself never asks what kind of game it serves."""

    settings: ServerSettings
    purse: Purse
    after_round: Sequence[Callable[[Ended], None]]  # They run in order, once the round is paid.
    standing: Callable[[], Standing | None] = lambda: None


def rows_for(table_id: TableId, player_id: int) -> tuple[Ref[Any], ...]:
    """Return the rows that a press at this table may need, so that a batch reads them at once."""
    if event := table_id.tournament_id:
        return tables.ref(table_id), tournaments.entrant_ref(event, player_id)
    return tables.ref(table_id), stored_milestones.ref(table_id.server_id, player_id)


def terms_of(unit: UnitOfWork, table_id: TableId, now: float) -> Terms:
    if table_id.tournament_id:
        return _entrants_terms(unit, table_id.tournament_id, table_id.owner_id, now)
    return _usual_terms(unit, table_id, now)


def _entrants_terms(unit: UnitOfWork, tournament_id: int, user_id: int, now: float) -> Terms:
    tournament = unit.get(tournaments.ref(tournament_id))
    entrant = unit.get(tournaments.entrant_ref(tournament_id, user_id))
    if not (tournament and entrant):
        raise TournamentOver

    def count_hand(ended: Ended) -> None:
        tournaments.record_hand(unit, entrant, ended.round, now)
        tournament.count_hand(entrant, now)

    settings = tournament.table_settings(server_settings.get(unit, tournament.server_id))
    standing = partial(unit.read, tournaments.standing, tournament, entrant)
    return Terms(settings, Stack(tournament, entrant), [count_hand], standing)


def _usual_terms(unit: UnitOfWork, table_id: TableId, now: float) -> Terms:
    def record_history(ended: Ended) -> None:
        history.record_seats(unit, table_id, ended.round, now)
        for seat in ended.round.dealt.seats:
            accounts.get(unit, server_id, seat.player.id).played_at = now

    def update_leaderboards(ended: Ended) -> None:
        game = ended.round.dealt
        for seat in game.seats:
            account = accounts.get(unit, server_id, seat.player.id)
            leaderboards.score_round(unit, account, game.net(seat.player), settings, now)

    def count_wins(ended: Ended) -> None:
        game = ended.round.dealt
        for seat in game.seats:
            accounts.get(unit, server_id, seat.player.id).count_result(game.net(seat.player))

    def award_milestones(ended: Ended) -> None:
        milestones.award_for_round(unit, server_id, ended.round)

    server_id = table_id.server_id
    settings = server_settings.get(unit, server_id)
    owner = accounts.find(unit, server_id, table_id.owner_id) if server_id == PERSONAL else None
    if owner and owner.language:
        settings = replace(settings, language=owner.language)
    boards = [] if server_id == PERSONAL else [update_leaderboards]
    steps = [record_history, count_wins, *boards, award_milestones]
    return Terms(settings, Wallets(unit, server_id, settings, now), steps)
