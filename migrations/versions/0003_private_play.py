"""Remember whether each player has chosen to play in private."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("plays_privately", sa.Boolean()))
