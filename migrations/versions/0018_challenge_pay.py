"""Store what a challenge paid."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column(
        "challenge_scores", sa.Column("paid", sa.BigInteger, nullable=False, server_default="0")
    )
