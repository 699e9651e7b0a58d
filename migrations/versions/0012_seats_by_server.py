"""Let `/fair` find a server's latest seats without reading all of them."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_index("seats_by_server", "seats", ["server_id", "id"])
