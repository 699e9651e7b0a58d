"""Seats that wait for a grade, and each player's statistics, which the grades add up to."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from domain.stats.history import PlayedSeat
from domain.stats.player_stats import Grade, PlayerStats, Results
from storage import formats
from storage.accounts import PlayerKey
from storage.db.batch import replacing
from storage.formats import to_json
from storage.history import ALL_SEATS, played
from storage.schema import reports, seats
from storage.shards import Shards

_UNGRADED = seats.c.mistakes.is_(None)
_MARK = seats.update().where(seats.c.id == bindparam("seat")).values(mistakes=bindparam("found"))


def ungraded(connection: Connection, shards: Shards, limit: int) -> list[PlayedSeat]:
    query = ALL_SEATS.where(_UNGRADED, shards.own(seats.c.server_id))
    return list(played(connection, query.order_by(seats.c.id).limit(limit)))


def read(connection: Connection, server_id: int, user_id: int) -> PlayerStats:
    query = select(reports.c.report).filter_by(server_id=server_id, user_id=user_id)
    return _load(connection.scalar(query))


def save(connection: Connection, graded: Sequence[tuple[PlayedSeat, Grade]]) -> None:
    """A seat that was deleted or graded in the meantime is left out."""
    ids = [seat.id for seat, _ in graded]
    identity = select(seats.c.id, seats.c.round_id, seats.c.user_id)
    waiting = set(map(tuple, connection.execute(identity.where(seats.c.id.in_(ids), _UNGRADED))))
    graded = [(s, grade) for s, grade in graded if (s.id, s.round_id, s.user_id) in waiting]
    if not graded:
        return
    users = {seat.user_id for seat, _ in graded}
    stored = {
        (row.server_id, row.user_id): row.report
        for row in connection.execute(select(reports).where(reports.c.user_id.in_(users)))
    }
    changed: dict[PlayerKey, PlayerStats] = {}
    for seat, grade in graded:
        key = (seat.server_id, seat.user_id)
        if key not in changed:
            changed[key] = _load(stored.get(key))
        changed[key].add(seat, grade)
    connection.execute(
        _MARK, [{"seat": seat.id, "found": to_json(grade.mistakes)} for seat, grade in graded]
    )
    connection.execute(
        replacing(connection.dialect.name, reports),
        [
            {"server_id": server, "user_id": user, "report": _dump(new), "skill": new.skill}
            for (server, user), new in changed.items()
        ],
    )


_PLAIN_FIELDS = ("through", "expected", "decisions", "mistakes", "given_away", "recent_hints")


def _dump(report: PlayerStats) -> str:
    return formats.PLAYER_STATS.dump(
        {name: getattr(report, name) for name in _PLAIN_FIELDS}
        | {
            "results": report.results,
            "habits": list(report.habits.items()),
        }
    )


def _load(text: str | None) -> PlayerStats:
    if text is None:
        return PlayerStats()
    _, data = formats.PLAYER_STATS.load(text)
    data["results"] = Results(**data["results"])
    data["habits"] = {tuple(habit): (times, lost) for habit, (times, lost) in data["habits"]}
    return PlayerStats(**data)
