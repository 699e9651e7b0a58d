"""Each table, with the message that shows it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import msgspec
from sqlalchemy import ColumnElement, Connection, select

from domain.economy.server_settings import PERSONAL, TERMINAL
from domain.errors import Refusal
from domain.table.round import BETTING_SECONDS, INSURANCE_SECONDS, Round
from domain.table.sitting import Sitting
from domain.table.table import Table
from storage import formats, schema
from storage.db.mapper import Mapper, Ref, Row
from storage.db.unit_of_work import UnitOfWork
from storage.shards import due_by
from storage.snapshot_shapes import DeliveryShape, Format1Shape, Format2Shape
from storage.snapshots import dump_round, dump_table, load_round, load_table

# These are the labels of a `TableId`. Only an interaction can reach such a table's message.
PRIVATE = "p"  # Only its owner sees it.
GUEST = "g"  # It is in a place where the bot is not a member.
TOURNAMENT = "t"  # It is private, and its tournament's id stands in place of a channel's.

_row = schema.tables.c


class TableId(NamedTuple):
    server_id: int  # The server whose wallets and settings the table uses.
    channel_id: int
    owner_id: int = 0  # It is 0 for a shared table.
    label: str = ""  # It tells one owner's tables in a channel apart.

    def __str__(self) -> str:
        return f"{self.server_id}:{self.channel_id}:{self.owner_id}:{self.label}".rstrip(":")

    @property
    def is_private(self) -> bool:
        return self.label in (PRIVATE, TOURNAMENT)

    @property
    def tournament_id(self) -> int | None:
        return self.channel_id if self.label == TOURNAMENT else None

    @property
    def has_manager(self) -> bool:
        """Return whether `/casino close` can reach the table."""
        return self.server_id != PERSONAL and not self.tournament_id

    @property
    def has_channel_access(self) -> bool:
        return not self.label

    @classmethod
    def parse(cls, text: str) -> Self:
        server_id, channel_id, owner_id, *label = text.split(":")
        return cls(int(server_id), int(channel_id), int(owner_id), *label)


@dataclass(eq=False)
class DamagedTable(Refusal):
    """A table's snapshot cannot be read."""

    table_id: TableId


@dataclass(slots=True)
class UnshownResult:
    """A round that is over, although its message may not say so yet."""

    round: Round
    message_id: int | None
    due: float  # When to try to show it again.
    tries: int = 0


@dataclass(slots=True)
class Delivery:
    message_id: int | None = None  # The table's current message.
    round_id: int | None = None  # The round that this message shows.
    unshown: list[UnshownResult] = field(default_factory=list)
    wants_new_message: bool = False  # Someone who typed a bet is waiting at the channel's end.
    left_shared_table: bool = False  # This table's owner came here for want of a seat.


@dataclass(slots=True)
class StoredTable:
    id: TableId
    table: Table
    delivery: Delivery = field(default_factory=Delivery)

    @property
    def deadline(self) -> float | None:
        times = [self.table.deadline, *(result.due for result in self.delivery.unshown)]
        return min((time for time in times if time is not None), default=None)


def dump_snapshot(stored: StoredTable) -> str:
    delivery = stored.delivery
    data = {
        "message_id": delivery.message_id,
        "round_id": delivery.round_id,
        "wants_new_message": delivery.wants_new_message,
        "left_shared_table": delivery.left_shared_table,
        "unshown": [
            [dump_round(result.round), result.message_id, result.due, result.tries]
            for result in delivery.unshown
        ],
    }
    return formats.TABLE.dump(dump_table(stored.table) | data)


def load_snapshot(table_id: TableId, snapshot: str) -> StoredTable:
    version, data = formats.TABLE.load(snapshot)
    if version == 1:
        _upgrade_format_1(data)
    if version <= 2:
        _upgrade_format_2(data)
    stored = msgspec.convert(data, DeliveryShape)
    delivery = Delivery(
        stored.message_id,
        stored.round_id,
        [
            UnshownResult(load_round(round, None), message_id, due, tries)
            for round, message_id, due, tries in stored.unshown
        ],
        stored.wants_new_message,
        stored.left_shared_table,
    )
    return StoredTable(table_id, load_table(data, is_solo=bool(table_id.owner_id)), delivery)


def _upgrade_format_1(data: dict[str, Any]) -> None:
    """In format 1, each round had a message and a version of its own."""
    msgspec.convert(data, Format1Shape)
    live, ended = data["round"], data["unshown"]
    for round in [live, *ended] if live else ended:
        round |= {"previous": None, "insurance_seconds": INSURANCE_SECONDS}
        round["opened_at"] = round["deadline"] - BETTING_SECONDS
        round["is_visible"] = bool(round["message_id"])
        if round["cancelled"] == "not posted":
            round["cancelled"] = "unseen"
    data |= {"last_round": None, "wants_new_message": False, "left_shared_table": False}
    data["message_id"] = live and live["message_id"]
    data["round_id"] = live["id"] if data["message_id"] else None
    data["last_version"] = max((round["version"] for round in ended), default=0)
    if live:
        live["version"] += data["last_version"]
    data["unshown"] = [[r, r["message_id"], r["deadline"], r["redraws"]] for r in ended]


def _upgrade_format_2(data: dict[str, Any]) -> None:
    """Format 2 knew only whom the table expected, and the bets of its last round."""
    stored = msgspec.convert(data, Format2Shape)
    game = stored.last_round and stored.last_round.game
    bets = {seat.id: seat.bet for seat in game.seats} if game else {}
    data["sittings"] = [
        (player_id, Sitting(at, bets.get(player_id, 0), is_expected=True))
        for player_id, at in stored.regulars
    ]


def _load_row(row: Row) -> StoredTable:
    table_id = TableId.parse(row["id"])
    try:
        return load_snapshot(table_id, row["snapshot"])
    except formats.UNREADABLE as error:
        raise DamagedTable(table_id) from error


def _dump_row(stored: StoredTable) -> Row:
    table, deadline = stored.table, stored.deadline
    return {
        "server_id": stored.id.server_id,
        "channel_id": stored.id.channel_id,
        "owner_id": stored.id.owner_id,
        "staked": sum(table.stakes().values()),
        "deadline": deadline,
        "idle_since": max(table.played_at, table.sealed_at) if deadline is None else None,
        "snapshot": dump_snapshot(stored),
    }


_MAPPER = Mapper(schema.tables, _load_row, _dump_row)


def ref(table_id: TableId) -> Ref[StoredTable]:
    return Ref(_MAPPER, (str(table_id),))


def new(table_id: TableId) -> StoredTable:
    return StoredTable(table_id, Table(is_solo=bool(table_id.owner_id)))


def get(unit: UnitOfWork, table_id: TableId) -> StoredTable:
    """Return the table, which is opened if it is new."""
    return unit.get(ref(table_id)) or unit.put(ref(table_id), new(table_id))


def read(connection: Connection, table_id: TableId) -> StoredTable:
    return ref(table_id).read(connection) or new(table_id)


def ids(
    connection: Connection, /, *conditions: ColumnElement[bool], **values: int
) -> list[TableId]:
    query = select(_row.id).where(*conditions).filter_by(**values)
    return list(map(TableId.parse, connection.scalars(query)))


def with_stakes(connection: Connection, server_id: int) -> list[TableId]:
    return ids(connection, _row.staked > 0, server_id=server_id)


# The terminal's table has no clock.
_TIMED = select(_row.id).where(_row.server_id != TERMINAL)
due = due_by(_row.deadline, _TIMED, TableId.parse, is_harmless=_row.staked == 0)
