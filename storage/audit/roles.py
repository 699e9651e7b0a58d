"""Checking each role that was bought against its payment."""

from sqlalchemy import Connection, Text, case, cast, exists, func, select, union_all

from domain.chips import format_chips
from storage.ledger import Kind
from storage.privacy import transfers_once_erased
from storage.role_grants import UNDER_WAY, GrantStage
from storage.schema import role_grants

transfers = transfers_once_erased()


def unpaid_or_stuck_roles(connection: Connection) -> list[str]:
    """A role that has ended has no price, so more may be paid than is listed.

    A price that is still held is checked with the stakes.
    """
    row, grant = transfers.c, role_grants.c
    paid = case((row.kind == Kind.PURCHASE.value, row.amount), else_=-row.amount)
    both = union_all(
        select(row.server_id, row.user_id, paid.label("paid")).where(
            row.kind.in_([Kind.PURCHASE.value, Kind.PURCHASE_REFUND.value])
        ),
        select(grant.server_id, grant.user_id, -grant.price).where(
            grant.stage != GrantStage.GIVING.value
        ),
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


def unrecorded_purchases(connection: Connection) -> list[str]:
    """A purchase's note is its role's id, until the buyer deletes their data."""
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
