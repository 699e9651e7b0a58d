"""Since when the bot has been able to hear each shard's players."""

from collections.abc import Awaitable, Callable

from bot.core.clock import Clock
from storage.shards import Shards

_LATE_SECONDS = 6  # Discord allows three for an answer, and our clock may be three ahead of its.


class Uptime:
    """A connection can fall silent without closing, so being connected does not prove enough.

    `probe` says whether a shard's gateway answers, or returns None if it cannot say yet.
    """

    def __init__(self, clock: Clock, probe: Callable[[int], Awaitable[bool | None]]) -> None:
        self._clock = clock
        self._probe = probe
        self._shard_count = 1
        self._awake_since: dict[int, float] = {}  # It holds each connected shard.
        self._heard_at: dict[int, float] = {}
        self._silent: set[int] = set()

    @property
    def shards(self) -> Shards:
        """The shards that are connected."""
        return Shards(self._shard_count, tuple(self._awake_since))

    @property
    def latest_waking(self) -> float:
        return max(self._awake_since.values(), default=0)

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % self._shard_count

    def awake_since(self, server_id: int) -> float:
        return self._awake_since.get(self.shard_of(server_id), self._clock.now())

    def connected(self, shard_id: int, shard_count: int) -> None:
        self._shard_count = shard_count
        self._awake_since.setdefault(shard_id, self._clock.now())

    def disconnected(self, shard_id: int) -> None:
        self._awake_since.pop(shard_id, None)

    def restart(self) -> None:
        """Count from now, because the bot has been stalled or its clock has jumped."""
        self._awake_since = dict.fromkeys(self._awake_since, self._clock.now())
        self._heard_at.clear()

    def heard(self, shard_id: int, sent_at: float) -> None:
        """Note an event. Events come in order, so each press made before it has arrived too.

        One that comes too late to be answered shows that the players could not act until now.
        """
        now = self._clock.now()
        self._heard_at[shard_id] = min(sent_at, now)
        was_cut_off = shard_id in self._silent or now - sent_at > _LATE_SECONDS
        if was_cut_off and shard_id in self._awake_since:
            self._awake_since[shard_id] = now
        self._silent.discard(shard_id)

    async def confirm(self, shard_id: int, since: float) -> bool:
        """Return whether the shard has been heard after that time, and probe it if need be."""
        if self._heard_at.get(shard_id, 0) > since:
            return True
        answers = await self._probe(shard_id)
        if answers:
            self.heard(shard_id, self._clock.now())
        elif answers is not None:
            self._silent.add(shard_id)
        return bool(answers)

    def is_silent(self, shard_id: int) -> bool:
        return shard_id in self._silent
