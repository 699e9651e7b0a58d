"""The roles that the bot has given or taken, or has yet to."""

from collections import Counter
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, select

from domain.chips import Chips
from domain.economy.rewards import Title
from storage.accounts import PlayerKey
from storage.db.mapper import Mapper, Ref
from storage.schema import role_grants
from storage.shards import due_by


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
    price: Chips = 0  # It is held like a stake while the role is being given.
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
        *[row[name] for name in ("price", "days", "failures")],
    ),
    dump=asdict,
)


def ref(grant_id: GrantId) -> Ref[Grant]:
    return Ref(_MAPPER, grant_id)


due = due_by(role_grants.c.due, select(*role_grants.primary_key), GrantId)


def holders(connection: Connection, server_id: int, title: Title) -> list[GrantId]:
    query = select(*role_grants.primary_key).filter_by(server_id=server_id, title=title.value)
    rows = connection.execute(query.where(role_grants.c.stage != GrantStage.TAKING.value))
    return [GrantId._make(row) for row in rows]


def held_roles(connection: Connection, server_id: int, user_id: int) -> list[int]:
    theirs = select(role_grants.c.role_id).filter_by(server_id=server_id, user_id=user_id)
    held = theirs.filter_by(stage=GrantStage.HELD.value)
    return list(connection.scalars(held.order_by(role_grants.c.role_id)))


def purchases_under_way(connection: Connection, server_id: int | None) -> dict[GrantId, Chips]:
    """Return the price of each role that was bought and has yet to be given."""
    row = role_grants.c
    query = select(row.user_id, row.server_id, row.role_id, row.price)
    query = query.filter_by(stage=GrantStage.GIVING.value)
    if server_id is not None:
        query = query.filter_by(server_id=server_id)
    rows = connection.execute(query.where(row.price > 0))
    return {GrantId(user, server, role): price for user, server, role, price in rows}


def held_prices(connection: Connection, server_id: int | None) -> Counter[PlayerKey]:
    held: Counter[PlayerKey] = Counter()
    for grant_id, price in purchases_under_way(connection, server_id).items():
        held[grant_id.server_id, grant_id.user_id] += price
    return held


def delete(connection: Connection, grant_id: GrantId) -> None:
    connection.execute(role_grants.delete().filter_by(**grant_id._asdict()))


def take_titles(connection: Connection, server_id: int, user_id: int) -> None:
    theirs = role_grants.update().filter_by(server_id=server_id, user_id=user_id)
    connection.execute(theirs.where(role_grants.c.title.is_not(None)).values(_TO_TAKE))


def forget(connection: Connection, server_id: int, user_id: int) -> None:
    """A role that was bought for good stays. Others are taken now, since no record will be left."""
    who, row = {"server_id": server_id, "user_id": user_id}, role_grants.c
    is_settled = row.title.is_(None) & row.due.is_(None)
    connection.execute(role_grants.delete().filter_by(**who).where(is_settled))
    connection.execute(role_grants.update().filter_by(**who).values(_TO_TAKE))
