"""Let a tournament call a role and its early entrants, as it already calls its winners."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("entrants", sa.Column("is_early", sa.Boolean()))
    whole = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("tournaments", sa.Column("ping_id", whole))
    op.add_column("tournaments", sa.Column("is_pinged", sa.Boolean()))
    op.add_column("tournaments", sa.Column("calling_at", sa.Double()))
    op.execute(
        "UPDATE entrants SET is_early = "
        "tournament_id IN (SELECT id FROM tournaments WHERE stage = 'open')"
    )
