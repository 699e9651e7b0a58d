"""Small named values that the bot keeps for itself, such as a digest of its commands."""

from storage import schema
from storage.db.mapper import Mapper, Ref

_MAPPER = Mapper[str].of_column(schema.notes, "value")


def ref(name: str) -> Ref[str]:
    return Ref(_MAPPER, (name,))
