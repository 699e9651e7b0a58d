"""When each player's break from betting ends."""

from storage import schema
from storage.db.mapper import Mapper, Ref

_MAPPER = Mapper[float].of_column(schema.breaks, "until")


def ref(user_id: int) -> Ref[float]:
    return Ref(_MAPPER, (user_id,))
