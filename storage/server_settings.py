"""Each server's settings."""

from dataclasses import asdict
from datetime import UTC
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from sqlalchemy import Connection

from domain.economy.server_settings import LimitsCross, ServerSettings
from storage import formats, schema
from storage.db.mapper import Mapper
from storage.db.unit_of_work import UnitOfWork
from storage.snapshots import dump_rules, load_rules

_DEFAULTS = ServerSettings()


class _AsText(msgspec.Struct):
    rules: str
    timezone: str = "UTC"


@lru_cache(maxsize=1024)
def dump_settings(settings: ServerSettings) -> str:
    written = {"rules": dump_rules(settings.rules), "timezone": str(settings.timezone)}
    return formats.SETTINGS.dump(asdict(settings) | written)


@lru_cache(maxsize=1024)
def load_settings(text: str) -> ServerSettings:
    """The fields that format 1 lacks take their defaults."""
    _, data = formats.SETTINGS.load(text)
    written = msgspec.convert(data, _AsText)
    try:
        zone = UTC if written.timezone == "UTC" else ZoneInfo(written.timezone)
    except (ZoneInfoNotFoundError, ValueError) as error:
        raise formats.Damaged(f"there is no time zone {written.timezone!r}") from error
    parsed = {"rules": load_rules(written.rules), "timezone": zone}
    try:
        return formats.to_dataclass(data | parsed, ServerSettings)
    except LimitsCross as error:
        raise formats.Damaged(str(error)) from error


ref = Mapper[ServerSettings](
    schema.servers,
    load=lambda row: load_settings(row["house"]),
    dump=lambda settings: {"house": dump_settings(settings)},
).by_id


def get(unit: UnitOfWork, server_id: int) -> ServerSettings:
    return unit.get(ref(server_id)) or _DEFAULTS


def read(connection: Connection, server_id: int) -> ServerSettings:
    return ref(server_id).read(connection) or _DEFAULTS
