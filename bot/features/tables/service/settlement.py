"""Where a table's chips come from and go to, and what is recorded when a round ends."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from bot.core import milestones
from domain.chips import Chips
from domain.economy.accounts import Account, Broke
from domain.economy.server_settings import PERSONAL, ServerSettings
from domain.table.round import Round, SeatState
from domain.tournament import Entrant, Standing, TournamentOver
from storage import accounts, history, leaderboards, ledger, server_settings, tables, tournaments
from storage import milestones as stored_milestones
from storage.db.mapper import Ref
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind
from storage.tables import TableId
from storage.tournaments import StoredTournament


class Purse(Protocol):
    """The chips that a table plays for. The table itself never asks what kind of game it serves."""

    settings: ServerSettings

    def funds(self, player_id: int) -> Chips:
        """Return what the player has besides their stakes."""

    def check_may_bet(self, player_id: int) -> None:
        """Refuse a player who could make no bet of any size."""

    def remember_bet(self, player_id: int, amount: Chips) -> None: ...

    def stake(self, player_id: int, amount: Chips, purpose: str) -> None: ...

    def refund(self, player_id: int, amount: Chips) -> None: ...

    def settle(self, round: Round) -> None:
        """Pay each seat of a finished round, and record how it did."""

    def note_balance(self, player_id: int, state: SeatState) -> None:
        """Put what the player has now into their seat's result."""

    def standing(self) -> Standing | None: ...


@dataclass(slots=True)
class Wallets:
    """The purse of a server's wallets, or of the personal ones."""

    unit: UnitOfWork
    table_id: TableId
    settings: ServerSettings

    def funds(self, player_id: int) -> Chips:
        return self._account(player_id).wallet

    def check_may_bet(self, player_id: int) -> None:
        account, settings = self._account(player_id), self.settings
        if account.is_broke(settings):
            top_up, wait_until = account.top_up_amount(settings), account.top_up_wait(self.unit.now)
            has_daily = account.daily_is_ready(settings, self.unit.now)
            raise Broke(account.worth, settings.min_bet, top_up, wait_until, has_daily)
        account.check_funds(settings.min_bet, "minimum bet")

    def remember_bet(self, player_id: int, amount: Chips) -> None:
        self._account(player_id).last_bet = amount

    def stake(self, player_id: int, amount: Chips, purpose: str) -> None:
        ledger.transfer(self.unit, self._account(player_id), amount, Kind.STAKE, str(purpose))

    def refund(self, player_id: int, amount: Chips) -> None:
        ledger.transfer(self.unit, self._account(player_id), amount, Kind.REFUND)

    def settle(self, round: Round) -> None:
        unit, server_id, game = self.unit, self.table_id.server_id, round.dealt
        unit.prefetch(accounts.ref(server_id, player_id) for player_id in round.seat_states)
        for seat in game.seats:
            account, net = self._account(seat.player.id), game.net(seat.player)
            lost = max(-net, 0)
            moved = {Kind.LOSS: lost, Kind.RETURN: seat.staked - lost, Kind.WIN: max(net, 0)}
            for kind, amount in moved.items():
                ledger.transfer(unit, account, amount, kind, round_id=round.id)
            self.note_balance(account.user_id, round.seat_states[account.user_id])
            account.played_at = unit.now
            account.count_result(net)
            if server_id != PERSONAL:
                leaderboards.score_round(unit, account, net, self.settings)
        history.record_seats(unit, self.table_id, round)
        milestones.award_for_round(unit, server_id, round)

    def note_balance(self, player_id: int, state: SeatState) -> None:
        account, settings, now = self._account(player_id), self.settings, self.unit.now
        state.balance, state.daily_is_ready = account.worth, account.daily_is_ready(settings, now)
        state.top_up_due = account.top_up_wait(now) if account.top_up_amount(settings) else None

    def standing(self) -> None:
        return None

    def _account(self, player_id: int) -> Account:
        return accounts.get(self.unit, self.table_id.server_id, player_id)


@dataclass(slots=True)
class Stack:
    """The purse of one entrant's tournament chips, which never enter the ledger."""

    unit: UnitOfWork
    tournament: StoredTournament
    entrant: Entrant
    settings: ServerSettings

    def funds(self, player_id: int) -> Chips:
        return self.entrant.stack - self.entrant.staked

    def check_may_bet(self, player_id: int) -> None:
        self.tournament.check_may_bet(self.entrant)

    def remember_bet(self, player_id: int, amount: Chips) -> None:
        self.entrant.last_bet = amount

    def stake(self, player_id: int, amount: Chips, purpose: str) -> None:
        self.entrant.staked += amount

    def refund(self, player_id: int, amount: Chips) -> None:
        self.entrant.staked -= amount

    def settle(self, round: Round) -> None:
        entrant = self.entrant
        entrant.stack += round.dealt.net(round.seat(entrant.user_id).player)
        entrant.staked = 0
        self.note_balance(entrant.user_id, round.seat_states[entrant.user_id])
        tournaments.record_hand(self.unit, entrant, round)
        self.tournament.count_hand(entrant, self.unit.now)

    def note_balance(self, player_id: int, state: SeatState) -> None:
        state.balance = self.entrant.stack

    def standing(self) -> Standing:
        return self.unit.read(tournaments.standing, self.tournament, self.entrant)


def rows_for(table_id: TableId, player_id: int) -> tuple[Ref[Any], ...]:
    """Return the rows that a press at this table may need, so that a batch reads them at once."""
    if event := table_id.tournament_id:
        return tables.ref(table_id), tournaments.entrant_ref(event, player_id)
    return tables.ref(table_id), stored_milestones.ref(table_id.server_id, player_id)


def purse_of(unit: UnitOfWork, table_id: TableId) -> Purse:
    settings = server_settings.get(unit, table_id.server_id)
    if tournament_id := table_id.tournament_id:
        tournament = unit.get(tournaments.ref(tournament_id))
        entrant = unit.get(tournaments.entrant_ref(tournament_id, table_id.owner_id))
        if not (tournament and entrant):
            raise TournamentOver
        return Stack(unit, tournament, entrant, tournament.table_settings(settings))
    if table_id.server_id == PERSONAL:
        owner = accounts.find(unit, PERSONAL, table_id.owner_id)
        if owner and owner.language:
            settings = replace(settings, language=owner.language)
    return Wallets(unit, table_id, settings)
