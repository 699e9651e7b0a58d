"""The roles that the bot has given or taken, or has yet to."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, select

from domain.chips import Chips
from domain.economy.rewards import Title
from storage.db.mapper import Codec, Mapper, Ref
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
_TO_TAKE = {"stage": GrantStage.TAKING, "due": 0, "price": 0, "failures": 0}
_IDS = select(*role_grants.primary_key)
_MAPPER = Mapper[Grant].of_fields(role_grants, Grant, stage=Codec(GrantStage), title=Codec(Title))


def ref(grant_id: GrantId) -> Ref[Grant]:
    return Ref(_MAPPER, grant_id)


due = due_by(role_grants.c.due, _IDS, GrantId)


def holders(connection: Connection, server_id: int, title: Title) -> list[GrantId]:
    query = _IDS.filter_by(server_id=server_id, title=title)
    rows = connection.execute(query.where(role_grants.c.stage != GrantStage.TAKING))
    return list(map(GrantId._make, rows))


def held_roles(connection: Connection, server_id: int, user_id: int) -> list[int]:
    theirs = select(role_grants.c.role_id).filter_by(server_id=server_id, user_id=user_id)
    held = theirs.filter_by(stage=GrantStage.HELD)
    return list(connection.scalars(held.order_by(role_grants.c.role_id)))


def purchases_under_way(connection: Connection, server_id: int) -> list[GrantId]:
    query = _IDS.filter_by(server_id=server_id, stage=GrantStage.GIVING)
    return list(map(GrantId._make, connection.execute(query.where(role_grants.c.price > 0))))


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
