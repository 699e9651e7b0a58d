"""Each table, with the message that shows it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from msgspec import Struct, convert
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, select

from domain.chips import Chips
from domain.economy.server_settings import PERSONAL, TERMINAL
from domain.errors import Refusal
from domain.table.round import BETTING_SECONDS, INSURANCE_SECONDS, Round
from domain.table.sitting import Sitting
from domain.table.table import Table
from storage import formats, schema
from storage.db.mapper import Mapper, Ref, Row
from storage.db.unit_of_work import UnitOfWork
from storage.shards import due_by
from storage.snapshots import RoundShape, attributes, dump_round, dump_table, load_round, load_table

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
    replaced_id: int | None = None  # The message that showed this round before it moved.


@dataclass(slots=True)
class StoredTable:
    id: TableId
    table: Table
    delivery: Delivery = field(default_factory=Delivery)

    @property
    def deadline(self) -> float | None:
        times = [self.table.deadline, *(result.due for result in self.delivery.unshown)]
        return min((time for time in times if time is not None), default=None)


class DeliveryShape(Struct):
    message_id: int | None
    round_id: int | None
    wants_new_message: bool
    left_shared_table: bool
    # A result that the table has in view is stored there, and is None here.
    unshown: list[tuple[RoundShape | None, int | None, float, int]]
    replaced_id: int | None = None  # Formats 1 and 2 lack it.


class _RoundOfFormat1(Struct):
    id: int
    deadline: float
    version: int
    message_id: int | None
    redraws: int
    cancelled: str | None


class _Format1(Struct):
    """This is only what the upgrade to format 2 reads."""

    round: _RoundOfFormat1 | None
    unshown: list[_RoundOfFormat1]


class _Format2(Struct):
    """This is only what the upgrade to format 3 reads."""

    regulars: list[tuple[int, float]]
    last_round: RoundShape | None


def dump_snapshot(stored: StoredTable) -> str:
    data = dump_table(stored.table) | attributes(stored.delivery, DeliveryShape.__struct_fields__)
    in_view, data["unshown"] = stored.table.results_in_view(), []
    for result in stored.delivery.unshown:
        round = None if in_view and in_view.id == result.round.id else dump_round(result.round)
        data["unshown"].append([round, result.message_id, result.due, result.tries])
    return formats.TABLE.dump(data)


def load_snapshot(table_id: TableId, snapshot: str) -> StoredTable:
    version, data = formats.TABLE.load(snapshot)
    if version == 1:
        _upgrade_format_1(data)
    if version <= 2:
        _upgrade_format_2(data)
    table = load_table(data, is_solo=bool(table_id.owner_id))
    stored = convert(data, DeliveryShape)
    delivery = Delivery(**asdict(stored))
    delivery.unshown = []
    for shape, message_id, due, tries in stored.unshown:
        if not (round := load_round(shape) if shape else table.results_in_view()):
            raise formats.Damaged("a result that is still to be shown has no round")
        delivery.unshown.append(UnshownResult(round, message_id, due, tries))
    return StoredTable(table_id, table, delivery)


def _upgrade_format_1(data: dict[str, Any]) -> None:
    """In format 1, each round had a message and a version of its own."""
    convert(data, _Format1)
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
    stored = convert(data, _Format2)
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


def staked_by_player(connection: Connection, server_id: int) -> dict[int, Chips]:
    """Return what each player has staked, according to their account and not to any table."""
    row = schema.accounts.c
    query = select(row.user_id, row.staked).where(row.server_id == server_id, row.staked > 0)
    return {account.user_id: account.staked for account in connection.execute(query)}


# The terminal's table has no clock.
_TIMED = select(_row.id).where(_row.server_id != TERMINAL)
due = due_by(_row.deadline, _TIMED, TableId.parse, is_harmless=_row.staked == 0)
