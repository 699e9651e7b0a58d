"""Let `/fair` find a server's latest seats without reading all of them."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_index("seats_by_server", "seats", ["server_id", "id"])
