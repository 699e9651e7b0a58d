"""The next week or season whose winners a server will honour."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from domain.economy.rewards import Title
from storage.db.mapper import Mapper, Ref
from storage.schema import awards
from storage.shards import Due, Shards


class AwardId(NamedTuple):
    server_id: int
    title: Title


class Award(NamedTuple):
    number: int  # It is that of the week or the season.
    due: float | None
    is_decided: bool = False  # The role has passed, and only the announcement is left.


_MAPPER = Mapper[Award](
    awards, load=lambda row: Award(*[row[name] for name in Award._fields]), dump=Award._asdict
)


def ref(award_id: AwardId) -> Ref[Award]:
    return Ref(_MAPPER, award_id)


def due(
    connection: Connection, until: float, shards: Shards, limit: int | None
) -> list[Due[AwardId]]:
    row = awards.c
    query = select(row.server_id, row.title, row.due).where(
        row.due <= until, shards.own(row.server_id)
    )
    rows = connection.execute(query.order_by(row.due).limit(limit))
    return [Due(AwardId(server, Title(title)), server, time) for server, title, time in rows]
