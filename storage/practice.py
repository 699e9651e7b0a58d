"""Each player's progress in practice, under one server's rules."""

import orjson

from domain.strategy.spots import Spot
from domain.training.practice import Progress, Record
from storage import schema
from storage.db.mapper import Mapper, Ref, Row
from storage.formats import to_json


def _load(row: Row) -> Progress:
    records = {Spot(*spot): Record(*record) for spot, record in orjson.loads(row["records"])}
    last_spot = orjson.loads(row["last_spot"])
    return Progress(row["answered"], records, last_spot and Spot(*last_spot))


def _dump(progress: Progress) -> Row:
    return {
        "answered": progress.answered,
        "records": to_json(list(progress.records.items())),
        "last_spot": to_json(progress.last_spot),
    }


MAPPER = Mapper(schema.practice, _load, _dump)


def ref(server_id: int, user_id: int) -> Ref[Progress]:
    return Ref(MAPPER, (user_id, server_id))
