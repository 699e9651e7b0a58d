"""Which presses count. A second tap, or a tap on cards that have changed, must do nothing."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.core.clock import Clock
from bot.core.refusal import Refused
from bot.features.tables.service.bets import Choice, ShownBet
from bot.features.tables.service.table_change import TableChange
from bot.ui.i18n import _
from domain.moves import Move
from domain.table.round import Round
from storage.tables import TableId

DOUBLE_CLICK_SECONDS = 0.3

_REMEMBERED_SECONDS = 60
_MOST_ANSWERS = 5000
# From one round to the next, these buttons take each other's place under the player's finger.
_NEIGHBOURS = (Move.SURRENDER, Choice.HALF, Choice.DOUBLE)


class DoubleClick(Refused):
    pass


class StalePress(Refused):
    """The message that was pressed did not show the seat's latest cards."""


class PressGuard:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._answered_at = LRUCache[tuple[TableId, int], float](_MOST_ANSWERS)

    @contextmanager
    def answering(self, table_id: TableId, player_id: int) -> Iterator[None]:
        """Wrap the edit that answers a press, because a double click is timed from its end."""
        presser = (table_id, player_id)
        self._answered_at[presser] = math.inf
        try:
            yield
        finally:
            self._answered_at[presser] = self._clock.now()

    def admit_move(
        self, change: TableChange, round: Round, player_id: int, move: Move, shown_version: int
    ) -> None:
        """A move counts only if its message already showed the seat's latest cards."""
        self._admit(change, player_id, move)
        if shown_version < round.seat_states[player_id].revision:
            raise StalePress(
                _("Your hand had already moved on, so that press did nothing. Look again.")
            )

    def admit_bet(self, change: TableChange, player_id: int, shown: ShownBet) -> None:
        """A bet button names the round that it was shown with, so that it counts only once."""
        offer = f"{'during' if shown.choice is Choice.JOIN else 'after'} {shown.round_id}"
        last = self._admit(change, player_id, f"{shown.choice}:{offer}")
        if last.endswith(f":{offer}"):
            raise DoubleClick(_counted_once())

    def _admit(self, change: TableChange, player_id: int, button: str) -> str:
        """Record a press, unless it is a double click. Return the player's press before it."""
        now, delivery = change.context.now, change.delivery
        delivery.presses = {
            player: press
            for player, press in delivery.presses.items()
            if 0 <= now - press[1] < _REMEMBERED_SECONDS
        }
        last, pressed_at = delivery.presses.get(player_id, ("", 0))
        answered_at = max(pressed_at, self._answered_at.get((change.stored.id, player_id), 0))
        if _place_of(last) == _place_of(button) and now - answered_at < DOUBLE_CLICK_SECONDS:
            raise DoubleClick(_counted_once())
        delivery.presses[player_id] = (button, now)
        return last


def _place_of(button: str) -> str:
    name = button.partition(":")[0]
    return _NEIGHBOURS[0] if name in _NEIGHBOURS else name


def _counted_once() -> str:
    return _("That was a double click, so it counted once.")
