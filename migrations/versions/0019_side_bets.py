"""Store each seat's side bet, and what it won or lost."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for name in ("side", "side_net"):
        op.add_column("seats", sa.Column(name, _INT, nullable=False, server_default="0"))
