"""Store when a challenge was finished, and whether a deletion has steps left."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column(
        "challenge_attempts",
        sa.Column("finished_at", sa.Double, nullable=False, server_default="0"),
    )
    op.add_column("leavers", sa.Column("is_erasing", sa.Boolean))
