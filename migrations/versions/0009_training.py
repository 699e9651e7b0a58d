"""Add the daily challenge, practice, milestones, and the switch for tips."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _ints(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, _INT, nullable=False, autoincrement=False) for name in names]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "challenge_attempts",
        *_ints("user_id", "day", "finished_day", "streak"),
        *_texts("answers"),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "challenge_scores",
        *_ints("user_id", "server_id", "day", "score", "streak"),
        *_texts("name"),
        sa.Column("shared_in", _INT),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
    )
    op.create_index("challenge_scores_by_day", "challenge_scores", ["server_id", "day", "score"])
    op.create_table(
        "practice",
        *_ints("user_id", "server_id", "answered"),
        *_texts("records", "last_spot"),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
    )
    op.create_table(
        "milestones",
        *_ints("user_id", "server_id", "announced"),
        *_texts("reached"),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
    )
    op.create_table(
        "tips",
        *_ints("user_id"),
        sa.Column("are_off", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
