"""Each player's progress in practice, under one server's rules."""

import msgspec

from domain.strategy.spots import Spot
from domain.training.practice import Progress, Record
from storage import schema
from storage.db.mapper import Mapper, Ref, Row
from storage.formats import to_json


def _load(row: Row) -> Progress:
    records = msgspec.json.decode(row["records"], type=list[tuple[Spot, Record]])
    last_spot = msgspec.json.decode(row["last_spot"], type=Spot | None)
    return Progress(row["answered"], dict(records), last_spot)


def _dump(progress: Progress) -> Row:
    return {
        "answered": progress.answered,
        "records": to_json(list(progress.records.items())),
        "last_spot": to_json(progress.last_spot),
    }


MAPPER = Mapper(schema.practice, _load, _dump)


def ref(server_id: int, user_id: int) -> Ref[Progress]:
    return Ref(MAPPER, (user_id, server_id))
