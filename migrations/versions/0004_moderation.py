"""Add bans, the time of a reset, the log's waiting entries, and the other party of each gift."""

from itertools import pairwise

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Int = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _int(name: str, *, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, Int, nullable=nullable, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "bans",
        _int("user_id"),
        _int("server_id"),
        sa.Column("until", sa.Double()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
    )
    op.create_index("bans_by_server", "bans", ["server_id", "until", "user_id"])
    op.add_column(
        "accounts", sa.Column("reset_at", sa.Double(), nullable=False, server_default="0")
    )
    op.create_table(
        "log_entries",
        sa.Column("id", Int, primary_key=True),
        _int("server_id"),
        _int("channel_id"),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("due", sa.Double()),
        sa.Column("event", sa.Text(), nullable=False),
        _int("actor_id", nullable=True),
        sa.Column("actor", sa.Text(), nullable=False),
        _int("player_id", nullable=True),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
    )
    op.create_index("log_entries_by_channel", "log_entries", ["channel_id", "id"])
    op.create_index("log_entries_by_due", "log_entries", ["due"])
    op.add_column("transfers", _int("other_id", nullable=True))
    _link_gifts()
    linked = sa.text("other_id IS NOT NULL")
    op.create_index(
        "transfers_by_other",
        "transfers",
        ["other_id", "server_id"],
        sqlite_where=linked,
        postgresql_where=linked,
    )


def _link_gifts() -> None:
    """Within a server, the row of a gift's receiver comes straight after that of its sender."""
    connection = op.get_bind()
    gifts = connection.execute(
        sa.text(
            "SELECT id, user_id, source FROM transfers WHERE kind = 'gift' ORDER BY server_id, id"
        )
    )
    links = [
        {"id": row.id, "other_id": other.user_id}
        for sent, received in pairwise(gifts)
        if (sent.source, received.source) == ("wallet", "house")
        for row, other in ((sent, received), (received, sent))
        if row.user_id and other.user_id  # User 0 stands for those who deleted their data.
    ]
    if links:
        update = sa.text("UPDATE transfers SET other_id = :other_id WHERE id = :id")
        connection.execute(update, links)
