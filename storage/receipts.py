"""The ids of the requests that have had their effect, so that none has it twice."""

from storage import schema
from storage.db.mapper import Mapper, Ref

_MAPPER = Mapper[bool](schema.receipts, load=lambda _: True, dump=lambda _: {})


def ref(request_id: int) -> Ref[bool]:
    return Ref(_MAPPER, (request_id,))
