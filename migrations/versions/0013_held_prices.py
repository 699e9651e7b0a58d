"""Hold the price of each role that is on its way, and note where in the ledger a season ended.

Version 1.1 paid a price to the house at once. What it could still refund comes back as a stake.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _table(name: str, numbers: str, *others: sa.ColumnClause[Any]) -> sa.TableClause:
    return sa.table(name, *(sa.column(each, _INT) for each in numbers.split()), *others)


_servers = _table("servers", "server_id", sa.column("house", sa.Text))
_accounts = _table("accounts", "server_id user_id staked worth")
_awards = _table("awards", "server_id last_transfer", sa.column("title"), sa.column("due"))
_grants = _table("role_grants", "server_id user_id role_id price season", sa.column("stage"))
_transfers = _table(
    "transfers",
    "id server_id user_id amount",
    *map(sa.column, ("at", "source", "target", "kind", "note")),
)


def upgrade() -> None:
    connection = op.get_bind()
    under_way = sa.select(_grants).where(_grants.c.stage == "giving", _grants.c.price > 0)
    for grant in connection.execute(under_way).all():
        _hold(connection, grant)
    with op.batch_alter_table("role_grants") as grants:
        grants.drop_column("season")
    op.add_column("awards", sa.Column("last_transfer", _INT, nullable=False, server_default="0"))
    _mark_ends_of_seasons(connection)


def _hold(connection: sa.Connection, grant: Any) -> None:
    who, row = {"server_id": grant.server_id, "user_id": grant.user_id}, _transfers.c
    theirs, note = sa.select(_transfers).filter_by(**who), str(grant.role_id)
    payments = theirs.filter_by(kind="purchase", note=note).with_only_columns(sa.func.max(row.id))
    paid = connection.scalar(payments) or 0
    since = connection.execute(theirs.where(row.id >= paid).order_by(row.id)).all()
    held = _still_owed(connection, grant, since) if paid else 0
    connection.execute(_grants.update().filter_by(**who, role_id=grant.role_id).values(price=held))
    if held:
        back = {"source": "house", "target": "table", "kind": "purchase-refund", "note": note}
        connection.execute(_transfers.insert().values(**who, **back, amount=held, at=since[-1].at))
        account = _accounts.update().filter_by(**who)
        connection.execute(
            account.values(staked=_accounts.c.staked + held, worth=_accounts.c.worth + held)
        )


def _still_owed(connection: sa.Connection, grant: Any, since: Any) -> int:
    """A new season or an import has replaced the balance, and a top-up has made up for a part."""
    settings = connection.scalar(sa.select(_servers.c.house).filter_by(server_id=grant.server_id))
    is_same_season = str(settings).endswith(f'"season":{grant.season}}}')
    if not is_same_season or any(each.kind == "import" for each in since):
        return 0
    return max(int(grant.price - sum(each.amount for each in since if each.kind == "top-up")), 0)


def _mark_ends_of_seasons(connection: sa.Connection) -> None:
    """A season that waits for its champion ended just before the server's last fresh start."""
    row, waiting = _transfers.c, (_awards.c.title == "season") & _awards.c.due.is_not(None)
    for server_id in connection.scalars(sa.select(_awards.c.server_id).where(waiting)).all():
        starts = sa.select(row.id).filter_by(server_id=server_id, kind="season")
        if first := connection.scalar(starts.order_by(row.at.desc(), row.id).limit(1)):
            award = _awards.update().filter_by(server_id=server_id, title="season")
            connection.execute(award.values(last_transfer=first - 1))
