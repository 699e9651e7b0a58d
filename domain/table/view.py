"""What one may see of a round at a table."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.chips import Chips
from domain.economy.server_settings import ServerSettings
from domain.table.round import Bet, Cancelled, Round
from domain.table.table import Table
from domain.views import GameView, Phase


class SeatStateView(NamedTuple):
    deadline: float
    timed_out: bool
    balance: Chips | None


@dataclass(frozen=True)
class RoundView:
    settings: ServerSettings
    id: int
    version: int
    phase: Phase
    deadline: float
    game: GameView | None  # None before the deal, and if the round was cancelled
    seat_states: dict[int, SeatStateView]
    waiting: tuple[Bet, ...]
    cancelled: Cancelled | None
    seal: str
    next_seal: str
    cards_left: int
    new_shoe: bool
    ran_dry: bool


def view_round(table: Table, round: Round, settings: ServerSettings) -> RoundView:
    return RoundView(
        settings=settings,
        id=round.id,
        version=round.version,
        phase=round.phase,
        deadline=round.deadline,
        game=round.game.view() if round.game and not round.cancelled else None,
        seat_states={
            player_id: SeatStateView(turn.deadline, turn.timed_out, turn.balance)
            for player_id, turn in round.seat_states.items()
        },
        waiting=tuple(table.waiting) if round is table.round else (),
        cancelled=round.cancelled,
        seal=round.seal,
        next_seal=round.next_seal,
        cards_left=round.cards_left,
        new_shoe=round.new_shoe,
        ran_dry=round.ran_dry,
    )
