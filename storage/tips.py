"""Whether each player wants tips after a costly mistake. A player with no row does."""

from storage import schema
from storage.db.mapper import Mapper, Ref

_MAPPER = Mapper[bool].of_column(schema.tips, "are_off")


def are_off_ref(user_id: int) -> Ref[bool]:
    return Ref(_MAPPER, (user_id,))
