"""Which of Discord's servers belong to this process."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, true


class Shards(NamedTuple):
    """The share of Discord's servers that this process serves. No `ids` means all."""

    total: int = 1
    ids: tuple[int, ...] = ()

    def own(self, server_id: ColumnElement[int]) -> ColumnElement[bool]:
        return (server_id // (1 << 22) % self.total).in_(self.ids) if self.ids else true()
