"""The milestones that each player has reached in a server."""

from domain.stats.milestones import Milestone, Milestones
from storage import schema
from storage.db.mapper import Mapper, Ref

_MAPPER = Mapper[Milestones](
    schema.milestones,
    load=lambda row: Milestones(list(map(Milestone, row["reached"].split())), row["announced"]),
    dump=lambda own: {"reached": " ".join(own.reached), "announced": own.announced},
)


def ref(server_id: int, user_id: int) -> Ref[Milestones]:
    return Ref(_MAPPER, (user_id, server_id))
