"""What one may see of a round at a table."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.chips import Chips
from domain.economy.server_settings import ServerSettings
from domain.table.round import Bet, Cancelled, Decision, Round, SeatState
from domain.table.table import Table
from domain.views import GameView, Phase


class SeatStateView(NamedTuple):
    deadline: float
    timed_out: bool
    balance: Chips | None
    top_up_due: float | None = None
    daily_is_ready: bool = False
    milestones: tuple[str, ...] = ()
    decisions: tuple[Decision, ...] = ()


@dataclass(frozen=True)
class RoundView:
    settings: ServerSettings
    id: int
    version: int
    phase: Phase
    deadline: float
    game: GameView | None  # It is None before the deal, and if the round was cancelled.
    seat_states: dict[int, SeatStateView]
    waiting: tuple[Bet, ...]
    cancelled: Cancelled | None
    seal: str
    next_seal: str
    cards_left: int
    new_shoe: bool
    ran_dry: bool
    is_visible: bool
    needs_new_shoe: bool  # The next cards to be dealt will come from a new shoe.
    previous: "RoundView | None"

    @property
    def results(self) -> "RoundView":
        """The round whose cards are in view. Until the deal, that is the one before."""
        return self.previous or self


def view_round(table: Table, round: Round, settings: ServerSettings) -> RoundView:
    return RoundView(
        settings=settings,
        id=round.id,
        version=round.version,
        phase=round.phase,
        deadline=round.deadline,
        game=round.game.view() if round.game and not round.cancelled else None,
        seat_states={
            player_id: _view_seat_state(each) for player_id, each in round.seat_states.items()
        },
        waiting=tuple(table.waiting) if round is table.round else (),
        cancelled=round.cancelled,
        seal=round.seal,
        next_seal=round.next_seal,
        cards_left=round.cards_left,
        new_shoe=round.new_shoe,
        ran_dry=round.ran_dry,
        is_visible=round.is_visible,
        needs_new_shoe=table.needs_new_shoe(settings.rules),
        previous=view_round(table, round.previous, settings) if round.previous else None,
    )


def _view_seat_state(state: SeatState) -> SeatStateView:
    return SeatStateView(
        state.deadline,
        state.timed_out,
        state.balance,
        state.top_up_due,
        state.daily_is_ready,
        tuple(state.milestones),
        tuple(state.decisions),
    )
