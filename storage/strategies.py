"""Strategy charts that have been worked out. They are notes, since any can be worked out again."""

from hashlib import sha256
from zlib import crc32

import msgspec
from sqlalchemy import Connection

from domain.rules import Rules
from domain.strategy.charts import BestPlay
from storage import notes
from storage.db.mapper import Ref
from storage.db.unit_of_work import UnitOfWork
from storage.formats import to_json

PLACES = 500  # Rules that fall on the same place replace each other's chart.


def read(connection: Connection, rules: Rules, release: str) -> BestPlay | None:
    """Return the strategy if this release stored it and it is whole."""
    digest, _, text = (_ref(rules).read(connection) or "").partition(" ")
    if digest != _digest(rules, release, text):
        return None
    return msgspec.json.decode(text, type=BestPlay)


def put(unit: UnitOfWork, rules: Rules, release: str, strategy: BestPlay) -> None:
    text = to_json(strategy)
    unit.put(_ref(rules), f"{_digest(rules, release, text)} {text}")


def _ref(rules: Rules) -> Ref[str]:
    return notes.ref(f"strategy {crc32(repr(rules).encode()) % PLACES}")


def _digest(rules: Rules, release: str, text: str) -> str:
    return sha256(f"{rules!r} {release} {text}".encode()).hexdigest()
