"""Since when the players have been able to act. Each clock that can cost chips asks here."""

from collections.abc import Awaitable, Callable, Hashable

from cachetools import LRUCache

from bot.core.clock import Clock
from storage.shards import Shards

_LATE_SECONDS = 6  # Discord allows three for an answer, and our clock may be three ahead of its.
_BLIP_SECONDS = 3  # Calls that fail for less time than this are no outage.
_MOST_INTERRUPTED = 10_000


class Uptime:
    """To act, a player needs the gateway, the HTTP API, the database and their cards on screen.

    The first two can fail in silence. `probe_gateway` says whether a shard answers, or returns None
    if it cannot say yet. `probe_api` makes a call, whose fate reaches `note_call`.
    """

    def __init__(
        self,
        clock: Clock,
        probe_gateway: Callable[[int], Awaitable[bool | None]],
        probe_api: Callable[[], Awaitable[None]],
    ) -> None:
        self._clock = clock
        self._probe_gateway, self._probe_api = probe_gateway, probe_api
        self._shard_count = 1
        self._awake_since: dict[int, float] = {}  # It holds each connected shard.
        self._heard_at: dict[int, float] = {}
        self._silent: set[int] = set()
        self._answered_at = 0.0
        self._failing_since: float | None = None
        self._interrupted_at = LRUCache[Hashable, float](_MOST_INTERRUPTED)

    @property
    def shards(self) -> Shards:
        """The shards that are connected."""
        return Shards(self._shard_count, tuple(self._awake_since))

    @property
    def latest_waking(self) -> float:
        return max(self._awake_since.values(), default=0)

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % self._shard_count

    def awake_since(self, server_id: int, game: Hashable) -> float:
        """`game` is the key of a table or a tournament."""
        now = self._clock.now()
        interruptions = [self._interrupted_at.get(key, 0) for key in (server_id, game)]
        return min(max(self._awake_since.get(self.shard_of(server_id), now), *interruptions), now)

    def interrupt(self, what: Hashable) -> None:
        """Note that a server's change could not be stored, or that a game could not be shown."""
        self._interrupted_at[what] = self._clock.now()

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

    def note_call(self, *, was_answered: bool) -> None:
        """A refusal is an answer too. Only a server error or a silence is not."""
        now = self._clock.now()
        if not was_answered:
            self._failing_since = self._failing_since or now
            return
        if self._failing_since and now - self._failing_since > _BLIP_SECONDS:
            self._awake_since = dict.fromkeys(self._awake_since, now)
        self._answered_at, self._failing_since = now, None

    async def confirm(self, shard_id: int, since: float) -> bool:
        """Return whether Discord has been heard after that time, and probe it if need be."""
        if self._heard_at.get(shard_id, 0) <= since:
            answers = await self._probe_gateway(shard_id)
            if answers is False:
                self._silent.add(shard_id)
            if not answers:
                return False
            self.heard(shard_id, self._clock.now())
        if self._failing_since or not since < self._answered_at <= self._clock.now():
            await self._probe_api()
        return not self._failing_since

    def is_silent(self, shard_id: int) -> bool:
        return shard_id in self._silent

    @property
    def calls_fail(self) -> bool:
        return self._failing_since is not None
