"""The ids of the requests that have had their effect, so that none has it twice."""

from storage import schema
from storage.db.mapper import Mapper

ref = Mapper[bool](schema.receipts, load=lambda _: True, dump=lambda _: {}).by_id
