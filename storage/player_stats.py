"""Seats that wait for a grade, and each player's statistics, which the grades add up to."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Column, Connection, bindparam, select

from domain.rules import Rules
from domain.stats.habits import MistakeKind
from domain.stats.history import PlayedSeat
from domain.stats.player_stats import PlayerStats, Results
from storage import formats
from storage.accounts import PlayerKey
from storage.db.mapper import Row
from storage.db.queries import overwrite
from storage.formats import to_dataclass, to_json
from storage.history import ALL_SEATS, load_seat
from storage.schema import accounts, reports, seats
from storage.shards import Shards

T = TypeVar("T")

log = logging.getLogger(__name__)

_UNGRADED = seats.c.mistakes.is_(None)
_MARK = seats.update().where(seats.c.id == bindparam("seat")).values(mistakes=bindparam("found"))


def ungraded(connection: Connection, shards: Shards, limit: int) -> dict[int, PlayedSeat | None]:
    """Return the oldest waiting seats by their ids. A damaged one is None."""
    query = ALL_SEATS.where(_UNGRADED, shards.own(seats.c.server_id))
    rows = connection.execute(query.order_by(seats.c.id).limit(limit)).mappings()
    return {row["id"]: load_seat(row) for row in rows}


def set_aside(connection: Connection, seat_ids: Sequence[int]) -> None:
    """Stop these seats from waiting for a grade. They count in nobody's statistics."""
    if seat_ids:
        connection.execute(_MARK, [{"seat": id, "found": "[]"} for id in seat_ids])


def read(connection: Connection, server_id: int, user_id: int) -> PlayerStats:
    query = select(reports.c.report).filter_by(server_id=server_id, user_id=user_id)
    return _load(connection.scalar(query)) or PlayerStats()


def save(
    connection: Connection, graded: Sequence[PlayedSeat], edges: Mapping[Rules, float]
) -> dict[PlayerKey, PlayerStats]:
    """Return the statistics that changed. A seat that was deleted or graded meanwhile is left out.

    If a player's statistics are damaged, nothing is saved, and all their seats wait again.
    """
    ids = [seat.id for seat in graded]
    identity = select(seats.c.id, seats.c.round_id, seats.c.user_id)
    waiting = set(map(tuple, connection.execute(identity.where(seats.c.id.in_(ids), _UNGRADED))))
    graded = [seat for seat in graded if (seat.id, seat.round_id, seat.user_id) in waiting]
    if not graded:
        return {}
    users = {seat.user_id for seat in graded}
    stored = _of_each(connection, reports.c.report, users)
    reset_at = _of_each(connection, accounts.c.reset_at, users)
    changed: dict[PlayerKey, PlayerStats] = {}
    for seat in graded:
        key = seat.server_id, seat.user_id
        if not (stats := changed.get(key) or _load(stored.get(key))):
            log.warning("The statistics of user %s in server %s are being rebuilt", *key[::-1])
            grade_again(connection, *key)
            return {}
        stats.add(seat, edges[seat.rules])
        if seat.at <= reset_at.get(key, 0):
            stats.clear_skill()
        changed[key] = stats
    connection.execute(
        _MARK, [{"seat": seat.id, "found": to_json(seat.mistakes)} for seat in graded]
    )
    overwrite(connection, reports, [_dump(*key, stats) for key, stats in changed.items()])
    return changed


def clear_skill(connection: Connection, server_id: int, user_id: int) -> None:
    """Damaged statistics are dropped, so that they are not stored as sound ones."""
    query = select(reports.c.report).filter_by(server_id=server_id, user_id=user_id)
    text = connection.scalar(query)
    if text and (stats := _load(text)):
        stats.clear_skill()
        overwrite(connection, reports, [_dump(server_id, user_id, stats)])
    else:
        grade_again(connection, server_id, user_id)


def grade_again(connection: Connection, server_id: int, user_id: int) -> None:
    """Drop a player's statistics. Grading their seats once more rebuilds them."""
    who = {"server_id": server_id, "user_id": user_id}
    connection.execute(reports.delete().filter_by(**who))
    connection.execute(seats.update().filter_by(**who).values(mistakes=None))


def _of_each(connection: Connection, column: Column[T], user_ids: set[int]) -> dict[PlayerKey, T]:
    row = column.table.c
    query = select(row.server_id, row.user_id, column).where(row.user_id.in_(user_ids))
    return {(server, user): value for server, user, value in connection.execute(query)}


class _Nested(msgspec.Struct):
    results: dict[str, Any]
    habits: list[tuple[MistakeKind, tuple[int, float]]]  # JSON has no tuples for keys.


def _dump(server_id: int, user_id: int, stats: PlayerStats) -> Row:
    data = msgspec.to_builtins(replace(stats, habits={}))
    report = formats.PLAYER_STATS.dump(data | {"habits": list(stats.habits.items())})
    return {"server_id": server_id, "user_id": user_id, "report": report, "skill": stats.skill}


def _load(text: str | None) -> PlayerStats | None:
    """Return None if the text is damaged."""
    if text is None:
        return PlayerStats()
    try:
        _, data = formats.PLAYER_STATS.load(text)
        nested = msgspec.convert(data, _Nested)
        parsed = {"results": to_dataclass(nested.results, Results), "habits": dict(nested.habits)}
        return to_dataclass(data | parsed, PlayerStats)
    except formats.UNREADABLE:
        return None
