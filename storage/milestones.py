"""The milestones that each player has reached in a server."""

from domain.stats.milestones import Milestone, Milestones
from storage import schema
from storage.db.mapper import Mapper, Ref, Row


def _load(row: Row) -> Milestones:
    """A damaged name is left out, because an error here would stop a round from being paid."""
    names = [name for name in row["reached"].split() if name in list(Milestone)]
    return Milestones(list(map(Milestone, names)), row["announced"])


_MAPPER = Mapper[Milestones](
    schema.milestones,
    _load,
    dump=lambda own: {"reached": " ".join(own.reached), "announced": own.announced},
)


def ref(server_id: int, user_id: int) -> Ref[Milestones]:
    return Ref(_MAPPER, (user_id, server_id))
