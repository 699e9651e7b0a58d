"""Which of Discord's servers belong to this process."""

from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, true

Key = TypeVar("Key")


class Due(NamedTuple, Generic[Key]):
    """A piece of scheduled work whose time has come."""

    key: Key
    server_id: int  # It decides the shard.
    time: float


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
