"""The milestones that each player has reached in a server."""

from domain.stats.milestones import Milestone, Milestones
from storage import schema
from storage.db.mapper import Codec, Mapper


def _load_reached(text: str) -> list[Milestone]:
    """A damaged name is left out, because an error here would stop a round from being paid."""
    return [Milestone(name) for name in text.split() if name in list(Milestone)]


_REACHED = Codec(_load_reached, " ".join)
ref = Mapper[Milestones].of_fields(schema.milestones, Milestones, reached=_REACHED).by_player
