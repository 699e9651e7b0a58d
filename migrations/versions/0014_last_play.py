"""Store when each player last finished a round, for the board of those who play."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_FILL = """
    UPDATE accounts SET played_at = (
        SELECT at FROM seats
        WHERE server_id = accounts.server_id AND user_id = accounts.user_id
        ORDER BY id DESC LIMIT 1
    ) WHERE (server_id, user_id) IN (SELECT server_id, user_id FROM seats)
"""


def upgrade() -> None:
    op.add_column("accounts", sa.Column("played_at", sa.Double()))
    op.execute(_FILL)
    has_played = sa.text("played_at IS NOT NULL")
    op.create_index(
        "players_by_worth",
        "accounts",
        ["server_id", "worth", "user_id", "played_at"],
        sqlite_where=has_played,
        postgresql_where=has_played,
    )
