"""Each server's settings."""

from dataclasses import asdict
from functools import lru_cache
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from domain.economy.rewards import Offer, Rewards, Title
from domain.economy.server_settings import ServerSettings, Style
from storage import formats, schema
from storage.db.mapper import Mapper, Ref
from storage.db.unit_of_work import UnitOfWork
from storage.snapshots import dump_rules, load_rules

_DEFAULTS = ServerSettings()


@lru_cache(maxsize=1024)
def dump_settings(settings: ServerSettings) -> str:
    written = {"rules": dump_rules(settings.rules), "timezone": str(settings.timezone)}
    return formats.SETTINGS.dump(asdict(settings) | written)


@lru_cache(maxsize=1024)
def load_settings(text: str) -> ServerSettings:
    """The fields that format 1 lacks take their defaults."""
    _, data = formats.SETTINGS.load(text)
    data["rules"] = load_rules(data["rules"])
    data["style"] = Style(data["style"])
    data["channels"] = tuple(data["channels"])
    if (zone := data.pop("timezone", "UTC")) != "UTC":
        data["timezone"] = ZoneInfo(zone)
    if rewards := data.get("rewards"):
        data["rewards"] = Rewards(
            tuple(Offer(**offer) for offer in rewards["offers"]),
            tuple((Title(title), role_id) for title, role_id in rewards["titles"]),
            rewards["channel_id"],
        )
    return ServerSettings(**data)


_MAPPER = Mapper[ServerSettings](
    schema.servers,
    load=lambda row: load_settings(row["house"]),
    dump=lambda settings: {"house": dump_settings(settings)},
)


def ref(server_id: int) -> Ref[ServerSettings]:
    return Ref(_MAPPER, (server_id,))


def get(unit: UnitOfWork, server_id: int) -> ServerSettings:
    return unit.get(ref(server_id)) or _DEFAULTS


def read(connection: Connection, server_id: int) -> ServerSettings:
    return ref(server_id).read(connection) or _DEFAULTS
