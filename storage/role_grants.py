"""The roles that the bot has given or taken, or has yet to."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, select

from domain.chips import Chips
from domain.economy.rewards import Title
from storage.db.mapper import Mapper, Ref
from storage.schema import role_grants
from storage.shards import Due, Shards


class GrantId(NamedTuple):
    user_id: int
    server_id: int
    role_id: int


class GrantStage(StrEnum):
    GIVING = auto()
    HELD = auto()
    TAKING = auto()
    ENDED = auto()  # The row stays, so that the audit can match each payment with one.


@dataclass
class Grant:
    stage: GrantStage
    due: float | None  # When to try again, or when a held role runs out.
    title: Title | None = None  # A role that was bought has none.
    price: Chips = 0
    season: int = 0  # The season whose chips paid for it.
    days: int = 0
    failures: int = 0

    def begin(self, stage: GrantStage, due: float | None) -> None:
        self.stage, self.due, self.failures = stage, due, 0


UNDER_WAY = (GrantStage.GIVING, GrantStage.TAKING)
_TO_TAKE = {"stage": GrantStage.TAKING.value, "due": 0, "price": 0, "failures": 0}


_MAPPER = Mapper[Grant](
    role_grants,
    load=lambda row: Grant(
        GrantStage(row["stage"]),
        row["due"],
        row["title"] and Title(row["title"]),
        *[row[name] for name in ("price", "season", "days", "failures")],
    ),
    dump=asdict,
)


def ref(grant_id: GrantId) -> Ref[Grant]:
    return Ref(_MAPPER, grant_id)


def holders(connection: Connection, server_id: int, title: Title) -> list[GrantId]:
    query = select(*role_grants.primary_key).filter_by(server_id=server_id, title=title.value)
    rows = connection.execute(query.where(role_grants.c.stage != GrantStage.TAKING.value))
    return [GrantId._make(row) for row in rows]


def due(
    connection: Connection, until: float, shards: Shards, limit: int | None
) -> list[Due[GrantId]]:
    row = role_grants.c
    query = select(row.due, *role_grants.primary_key).where(
        row.due <= until, shards.own(row.server_id)
    )
    rows = connection.execute(query.order_by(row.due).limit(limit))
    return [Due(GrantId(user, server, role), server, time) for time, user, server, role in rows]


def delete(connection: Connection, grant_id: GrantId) -> None:
    connection.execute(role_grants.delete().filter_by(**grant_id._asdict()))


def limit_refunds(connection: Connection, server_id: int, user_id: int, most: Chips) -> None:
    """Cut what the purchases that are under way could refund, to `most` in all."""
    who, row = {"server_id": server_id, "user_id": user_id}, role_grants.c
    giving = select(row.role_id, row.price).filter_by(**who, stage=GrantStage.GIVING.value)
    for role_id, price in connection.execute(giving).all():
        cut = role_grants.update().values(price=min(price, most))
        connection.execute(cut.filter_by(**who, role_id=role_id))
        most = max(most - price, 0)


def take_titles(connection: Connection, server_id: int, user_id: int) -> None:
    theirs = role_grants.update().filter_by(server_id=server_id, user_id=user_id)
    connection.execute(theirs.where(role_grants.c.title.is_not(None)).values(_TO_TAKE))


def forget(connection: Connection, server_id: int, user_id: int) -> None:
    """A role that was bought for good stays. Others are taken now, since no record will be left."""
    who, row = {"server_id": server_id, "user_id": user_id}, role_grants.c
    is_settled = row.title.is_(None) & row.due.is_(None)
    connection.execute(role_grants.delete().filter_by(**who).where(is_settled))
    connection.execute(role_grants.update().filter_by(**who).values(_TO_TAKE))
