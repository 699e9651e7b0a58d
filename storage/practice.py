"""Each player's progress in practice, under one server's rules."""

import msgspec

from domain.strategy.charts import Spot
from domain.training.practice import Progress, Record
from storage import schema
from storage.db.mapper import Codec, Mapper
from storage.formats import as_json, to_json

_RECORDS = Codec(
    load=lambda text: dict(msgspec.json.decode(text, type=list[tuple[Spot, Record]])),
    dump=lambda records: to_json(list(records.items())),
)
MAPPER = Mapper[Progress].of_fields(
    schema.practice, Progress, records=_RECORDS, last_spot=as_json(Spot | None)
)
ref = MAPPER.by_player
