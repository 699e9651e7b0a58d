"""Refusing a user who floods the bot. `pacing.py` limits the bot's own calls."""

from collections import Counter

from bot.core.refusal import Refused
from bot.ui.i18n import _

MOST_ACTIONS = 50
WINDOW_SECONDS = 5


class RateLimiter:
    """A limit on each player's rate, far above what a person can reach."""

    def __init__(self) -> None:
        self._since = 0.0
        self._actions: Counter[int] = Counter()

    def check(self, user_id: int, now: float) -> None:
        if not 0 <= now - self._since < WINDOW_SECONDS:
            self._since, self._actions = now, Counter()
        self._actions[user_id] += 1
        if self._actions[user_id] > MOST_ACTIONS:
            raise Refused(_("You are going faster than I can deal. Please wait a few seconds."))
