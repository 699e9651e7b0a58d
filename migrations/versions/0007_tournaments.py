"""Add tournaments, their entrants and their hands, and count each player's titles."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _columns(type_: Any, names: str, *, nullable: bool = False) -> list[sa.Column[Any]]:
    return [
        sa.Column(name, type_, nullable=nullable, autoincrement=False) for name in names.split()
    ]


def _index_unless_null(name: str, table: str, columns: list[str], column: str) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_columns(_INT, "id server_id channel_id seconds hands fee prize"),
        *_columns(_INT, "repeat_days gifts_day entrants finishers version drawn"),
        *_columns(sa.Text, "name rules stage"),
        *_columns(sa.Double, "first_at starts_at ends_at ticked_at"),
        *_columns(sa.Boolean, "is_duel is_announced is_graded has_tables"),
        *_columns(_INT, "rival_id message_id", nullable=True),
        *_columns(sa.Double, "due", nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("tournaments_by_server", "tournaments", ["server_id", "stage"])
    _index_unless_null("tournaments_by_due", "tournaments", ["due"], "due")

    op.create_table(
        "entrants",
        *_columns(sa.Text, "id"),
        *_columns(_INT, "tournament_id server_id user_id stack staked shown hands last_bet prize"),
        *_columns(_INT, "place", nullable=True),
        *_columns(sa.Double, "accuracy", nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("entrants_by_tournament", "entrants", ["tournament_id"])
    op.create_index("entrants_by_player", "entrants", ["server_id", "user_id"])

    op.create_table(
        "tournament_hands",
        *_columns(_INT, "round_id tournament_id server_id user_id bet net"),
        *_columns(sa.Double, "at"),
        *_columns(sa.Text, "hands decisions"),
        sa.PrimaryKeyConstraint("round_id"),
    )
    by_player = ["server_id", "user_id", "tournament_id"]
    op.create_index("tournament_hands_by_player", "tournament_hands", by_player)

    op.add_column("standings", sa.Column("titles", _INT))
    by_titles = ["period", "server_id", "titles", "user_id"]
    _index_unless_null("standings_by_titles", "standings", by_titles, "titles")
