"""The roles that the bot has given or taken, or has yet to."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, Text, case, cast, exists, func, select, union_all

from domain.chips import Chips, format_chips
from domain.economy.rewards import Title
from storage.db.mapper import Mapper, Ref
from storage.ledger import Kind
from storage.schema import role_grants, transfers
from storage.shards import Due, Shards


class GrantId(NamedTuple):
    user_id: int
    server_id: int
    role_id: int


class Stage(StrEnum):
    GIVING = auto()
    HELD = auto()
    TAKING = auto()
    ENDED = auto()  # The row stays, so that the audit can match each payment with one.


@dataclass
class Grant:
    stage: Stage
    due: float | None  # When to try again, or when a held role runs out.
    title: Title | None = None  # A role that was bought has none.
    price: Chips = 0
    season: int = 0  # The season whose chips paid for it.
    days: int = 0
    failures: int = 0

    def begin(self, stage: Stage, due: float | None) -> None:
        self.stage, self.due, self.failures = stage, due, 0


UNDER_WAY = (Stage.GIVING, Stage.TAKING)
_TO_TAKE = {"stage": Stage.TAKING.value, "due": 0, "price": 0, "failures": 0}


_MAPPER = Mapper[Grant](
    role_grants,
    load=lambda row: Grant(
        Stage(row["stage"]),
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
    rows = connection.execute(query.where(role_grants.c.stage != Stage.TAKING.value))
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
    giving = select(row.role_id, row.price).filter_by(**who, stage=Stage.GIVING.value)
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


def unrecorded_purchases(connection: Connection) -> list[str]:
    """For the audit. A purchase's note is its role's id, until the buyer deletes their data."""
    row, grant = transfers.c, role_grants.c
    is_recorded = exists().where(
        grant.user_id == row.user_id,
        grant.server_id == row.server_id,
        cast(grant.role_id, Text) == row.note,
    )
    paid = select(row.server_id, row.user_id, row.note).filter_by(kind=Kind.PURCHASE.value)
    return [
        f"Server {server}, user {user}: role {role} was paid for, but has no record."
        for server, user, role in connection.execute(
            paid.where(row.note.is_not(None), ~is_recorded)
        )
    ]


def faults(connection: Connection) -> list[str]:
    """For the audit. A role that has ended has no price, so more may be paid than is listed."""
    row, grant = transfers.c, role_grants.c
    paid = case((row.kind == Kind.PURCHASE.value, row.amount), else_=-row.amount)
    both = union_all(
        select(row.server_id, row.user_id, paid.label("paid")).where(
            row.kind.in_([Kind.PURCHASE.value, Kind.PURCHASE_REFUND.value])
        ),
        select(grant.server_id, grant.user_id, -grant.price),
    ).subquery()
    player, total = (both.c.server_id, both.c.user_id), func.sum(both.c.paid)
    unpaid = select(*player, total).group_by(*player).having(total < 0)
    stuck = select(grant.server_id, grant.user_id, grant.role_id).where(
        grant.stage.in_([stage.value for stage in UNDER_WAY]), grant.due.is_(None)
    )
    return [
        f"Server {server}, user {user}: roles and refunds come to {format_chips(-int(off))} more "
        "than was paid."
        for server, user, off in connection.execute(unpaid)
    ] + [
        f"Server {server}, user {user}: role {role} is to be given or taken, but has no due time."
        for server, user, role in connection.execute(stuck)
    ]
