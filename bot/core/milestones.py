"""Awarding milestones, and announcing each of them once."""

from domain.stats.milestones import Milestone, Milestones, milestones_of
from domain.table.round import Round
from storage import accounts, milestones
from storage.db.unit_of_work import UnitOfWork


def award(unit: UnitOfWork, server_id: int, user_id: int, milestone: Milestone) -> None:
    """The player's next result in this server announces it. A second award changes nothing."""
    ref = milestones.ref(server_id, user_id)
    unit.put(ref, unit.get(ref) or Milestones()).add(milestone)


def announce(unit: UnitOfWork, server_id: int, user_id: int) -> list[Milestone]:
    """Return the milestones that have yet to be announced. The caller must show them."""
    own = unit.get(milestones.ref(server_id, user_id))
    return own.announce() if own else []


def award_for_round(unit: UnitOfWork, server_id: int, round: Round) -> None:
    """Award what each seat reached, and put all that is new in the round's result."""
    game = round.dealt
    unit.prefetch(milestones.ref(server_id, player_id) for player_id in round.seat_states)
    for seat in game.seats:
        player_id = seat.player.id
        wins_in_a_row = accounts.get(unit, server_id, player_id).win_streak
        for milestone in milestones_of(game, seat, wins_in_a_row):
            award(unit, server_id, player_id, milestone)
        round.seat_states[player_id].milestones = list(announce(unit, server_id, player_id))
