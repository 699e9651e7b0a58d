"""Discord's rate limits, and the time that a call spends on its way."""

import math
import time
from collections import Counter
from random import Random
from typing import NamedTuple

from discord.utils import snowflake_time


class Limit(NamedTuple):
    name: str
    calls: int
    seconds: float


GLOBAL = Limit("global", 50, 1)
CHANNEL = Limit("channel", 5, 5)
TOKEN = Limit("token", 5, 2)
OLD_MESSAGES = Limit("old messages", 3, 6)
# Without these headers, discord.py sends a route's requests one at a time, and they never race.
ROOMY_BUCKET = {
    "X-RateLimit-Limit": "50",
    "X-RateLimit-Remaining": "49",
    "X-RateLimit-Reset-After": "0.001",
}


class Limited(Exception):
    def __init__(self, limit, retry_after):
        self.is_global = limit is GLOBAL
        self.retry_after = retry_after


class NoLimits:
    def travel(self):
        return 0

    def admit(self, method, path):
        return ROOMY_BUCKET


class RateLimits:
    """`speed` shortens each window and each journey by that factor."""

    def __init__(self, *, latency=(0.1, 0.4), speed=1, seed=1, now=time.time):
        self.refused = Counter()  # It counts the answers of 429, by limit.
        self._latency = latency
        self._speed = speed
        self._random = Random(seed)
        self._now = now
        self._windows = {}

    def travel(self):
        """Return the seconds that one way of a call takes."""
        return self._random.uniform(*self._latency) / 2 / self._speed

    def admit(self, method, path):
        """Count a call, and return its headers. A first answer has no limit."""
        _, kind, major, *rest = [*path.split("/"), ""]
        if kind == "interactions":
            return ROOMY_BUCKET
        if kind == "webhooks":
            return self._take(TOKEN, rest[0])
        self._take(GLOBAL, None)
        if kind != "channels":
            return ROOMY_BUCKET
        if method == "PATCH" and self._now() - snowflake_time(int(rest[1])).timestamp() > 3600:
            self._take(OLD_MESSAGES, major)
        return self._take(CHANNEL, (method, major))

    def _take(self, limit, key):
        now = time.monotonic()
        ends, used = self._windows.get((limit, key), (0, 0))
        if now >= ends:
            ends, used = now + limit.seconds / self._speed, 0
        reset_after = math.ceil((ends - now) * 1000) / 1000
        if used == limit.calls:
            self.refused[limit.name] += 1
            raise Limited(limit, reset_after)
        self._windows[limit, key] = (ends, used + 1)
        return {
            "X-RateLimit-Limit": str(limit.calls),
            "X-RateLimit-Remaining": str(limit.calls - used - 1),
            "X-RateLimit-Reset-After": str(reset_after),
        }
