"""Which of Discord's servers belong to this process, and which of their work is due."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import Column, ColumnElement, Connection, false, true

from storage.db.queries import Query

Key = TypeVar("Key")

_NEVER = false()


class Due(NamedTuple, Generic[Key]):
    """A piece of scheduled work whose time has come."""

    key: Key
    server_id: int  # It decides the shard.
    time: float
    is_harmless: bool = False  # It can cost no player anything, whatever Discord is doing.


class Shards(NamedTuple):
    """The share of Discord's servers that this process serves. Empty `ids` mean all shards."""

    total: int = 1
    ids: tuple[int, ...] = ()

    @property
    def share(self) -> float:
        return len(self.ids) / self.total if self.ids else 1

    @property
    def has_first(self) -> bool:
        """What belongs to the whole application is for the process with shard 0 to do."""
        return not self.ids or 0 in self.ids

    def own(self, server_id: ColumnElement[int]) -> ColumnElement[bool]:
        return (server_id // (1 << 22) % self.total).in_(self.ids) if self.ids else true()


# It returns, earliest first, at most so many jobs on these shards that are due by that time.
FindDue: TypeAlias = Callable[[Connection, float, Shards, int | None], list[Due[Key]]]


def due_by(
    time: Column[float],
    keys: Query,
    make_key: Callable[..., Key],
    is_harmless: ColumnElement[bool] = _NEVER,
) -> FindDue[Key]:
    """Each row that `keys` selects is a job, and its values are the arguments of `make_key`."""
    server_id = time.table.c.server_id
    jobs = keys.add_columns(server_id, time, is_harmless).order_by(time)

    def find(
        connection: Connection, until: float, shards: Shards, limit: int | None
    ) -> list[Due[Key]]:
        rows = connection.execute(jobs.where(time <= until, shards.own(server_id)).limit(limit))
        return [Due(make_key(*key), server, at, harmless) for *key, server, at, harmless in rows]

    return find
