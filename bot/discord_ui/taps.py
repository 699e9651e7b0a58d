"""Ignoring a second tap, which would land on whatever has taken the first one's place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.core.clock import Clock
from domain.errors import Refusal

DOUBLE_CLICK_SECONDS = 0.3  # For this long, the same button is ignored.
SECOND_TAP_SECONDS = 1  # After a press that changes what the buttons are for, each one is.

_MOST_PLAYERS = 5000


@dataclass(slots=True)
class Tap:
    button: str
    answered_at: float | None = None
    changes_buttons: bool = True


class TapGuard:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest = LRUCache[int, Tap](_MOST_PLAYERS)

    def ignores(self, player_id: int, button: str) -> bool:
        """The time counts from the answer, since the player sees nothing new before that."""
        if (last := self._latest.get(player_id)) is None:
            return False
        if last.answered_at is None:
            return True
        since = self._clock.now() - last.answered_at
        if last.changes_buttons:
            return 0 <= since < SECOND_TAP_SECONDS
        return button == last.button and 0 <= since < DOUBLE_CLICK_SECONDS

    @contextmanager
    def guarding(self, player_id: int, button: str) -> Iterator[Tap]:
        """Wrap the whole handling of a press that may draw or stake. A refusal changes nothing."""
        tap = self._latest[player_id] = Tap(button)
        try:
            yield tap
        except Refusal:
            tap.changes_buttons = False
            raise
        finally:
            tap.answered_at = self._clock.now()

    def end(self, player_id: int) -> None:
        """Whoever has typed a command since is not tapping twice."""
        self._latest.pop(player_id, None)
