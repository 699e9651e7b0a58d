"""The ids of the requests that have had their effect, so that none has it twice."""

from domain.errors import Refusal
from storage import schema
from storage.db.mapper import Mapper, Ref
from storage.db.unit_of_work import UnitOfWork

_MAPPER = Mapper[bool](schema.receipts, load=lambda _: True, dump=lambda _: {})


class Repeated(Refusal):
    """This request has had its effect already."""


def ref(request_id: int) -> Ref[bool]:
    return Ref(_MAPPER, (request_id,))


def claim(unit: UnitOfWork, request_id: int) -> None:
    if unit.get(ref(request_id)):
        raise Repeated
    unit.put(ref(request_id), True)
