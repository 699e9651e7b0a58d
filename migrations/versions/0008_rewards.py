"""Store the roles that are sold or won, and when winners are next honoured."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _int(name: str) -> sa.Column[int]:
    return sa.Column(name, _INT, nullable=False, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "role_grants",
        _int("user_id"),
        _int("server_id"),
        _int("role_id"),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("due", sa.Double()),
        sa.Column("title", sa.Text()),
        _int("price"),
        _int("season"),
        _int("days"),
        _int("failures"),
        sa.PrimaryKeyConstraint("user_id", "server_id", "role_id"),
    )
    op.create_index("role_grants_by_title", "role_grants", ["server_id", "title"])
    op.create_index("role_grants_by_due", "role_grants", ["due"])
    op.create_table(
        "awards",
        _int("server_id"),
        sa.Column("title", sa.Text(), nullable=False),
        _int("number"),
        sa.Column("due", sa.Double()),
        sa.Column("is_decided", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "title"),
    )
    op.create_index("awards_by_due", "awards", ["due"])
