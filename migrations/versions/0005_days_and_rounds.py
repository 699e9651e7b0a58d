"""Store when each daily was claimed, each score's rounds, and the losses of those who left."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_FILL_CLAIMS = """
    UPDATE accounts SET daily_at = coalesce((
        SELECT max(at) FROM transfers WHERE kind = 'daily'
        AND server_id = accounts.server_id AND user_id = accounts.user_id
    ), 0) WHERE daily_day >= 0
"""
_SEASONS_BEGAN = "SELECT server_id, max(at) FROM transfers WHERE kind = 'season' GROUP BY server_id"
_FILL_ROUNDS = """
    UPDATE standings SET rounds = (
        SELECT count(*) FROM seats
        WHERE server_id = standings.server_id AND user_id = standings.user_id AND at > :began
    ) WHERE server_id = :server_id AND period = :season
"""


def upgrade() -> None:
    op.add_column(
        "accounts", sa.Column("daily_at", sa.Double(), nullable=False, server_default="0")
    )
    op.add_column(
        "standings", sa.Column("rounds", sa.BigInteger().with_variant(sa.Integer(), "sqlite"))
    )
    op.add_column("leavers", sa.Column("losses", sa.Text()))
    op.execute(_FILL_CLAIMS)
    _count_rounds_of_running_seasons()


def _count_rounds_of_running_seasons() -> None:
    connection = op.get_bind()

    def rows(query: str) -> list[Any]:
        return list(connection.execute(sa.text(query)))

    settings, began = dict(rows("SELECT server_id, house FROM servers")), dict(rows(_SEASONS_BEGAN))
    for (server_id,) in rows("SELECT DISTINCT server_id FROM standings"):
        try:
            season = json.loads(settings[server_id])["season"]
        except (LookupError, ValueError):
            season = 1
        values = {"server_id": server_id, "season": season, "began": began.get(server_id, 0)}
        connection.execute(sa.text(_FILL_ROUNDS), values)
