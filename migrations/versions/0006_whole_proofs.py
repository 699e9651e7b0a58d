"""Keep each round's hands without their players' names, and who got each card."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("hands", sa.Text()))
    op.add_column("rounds", sa.Column("dealt_to", sa.Text()))
