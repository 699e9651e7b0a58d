"""Small named values that the bot keeps for itself, such as a digest of its commands."""

from storage import schema
from storage.db.mapper import Mapper, Ref

_MAPPER = Mapper[str](
    schema.notes, load=lambda row: row["value"], dump=lambda text: {"value": text}
)


def ref(name: str) -> Ref[str]:
    return Ref(_MAPPER, (name,))
