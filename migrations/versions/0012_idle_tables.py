"""Note since when each table has been idle, so that it can be removed."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("tables", sa.Column("idle_since", sa.Double()))
    is_idle = sa.text("idle_since IS NOT NULL")
    op.create_index(
        "tables_by_idleness",
        "tables",
        ["idle_since"],
        sqlite_where=is_idle,
        postgresql_where=is_idle,
    )
    since_now = sa.text("UPDATE tables SET idle_since = :now WHERE deadline IS NULL")
    op.execute(since_now.bindparams(now=time.time()))
