"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Int = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _int(name: str, *, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, Int, nullable=nullable, autoincrement=False)


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def _keep_marks(table: str, score: str) -> None:
    """Triggers that move each mark which a score passes, on its way in, up, down or out."""
    for event, row, old, new in (
        ("insert", "NEW", "NULL", f"NEW.{score}"),
        ("update", "NEW", f"OLD.{score}", f"NEW.{score}"),
        ("delete", "OLD", f"OLD.{score}", "NULL"),
    ):
        name, period = f"{table}_{score}_{event}", f"{row}.period" if table == "standings" else 0
        trigger = f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW"
        move = (
            "UPDATE marks"
            f" SET reached_by = reached_by + CASE WHEN score <= {new} THEN 1 ELSE -1 END"
            f" WHERE server_id = {row}.server_id AND period = {period}"
            f" AND board = '{table}.{score}'"
            f" AND coalesce(score <= {old}, false) <> coalesce(score <= {new}, false);"
        )
        if op.get_bind().dialect.name == "sqlite":
            op.execute(f"{trigger} WHEN {old} IS NOT {new} BEGIN {move} END")
        else:
            body = f"$$ BEGIN {move} RETURN NULL; END $$"
            op.execute(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS {body}")
            op.execute(f"{trigger} WHEN ({old} IS DISTINCT FROM {new}) EXECUTE FUNCTION {name}()")


def upgrade() -> None:
    op.create_table(
        "accounts",
        _int("user_id"),
        _int("server_id"),
        sa.Column("name", sa.Text(), nullable=False),
        _int("wallet"),
        _int("staked"),
        _int("worth"),
        _int("last_bet"),
        _int("win_streak"),
        _int("daily_day"),
        _int("daily_streak"),
        sa.Column("top_up_at", sa.Double(), nullable=False),
        sa.Column("gift_sent_at", sa.Double(), nullable=False),
        _int("gifts_day"),
        _int("gifts_received"),
        sa.CheckConstraint("wallet >= 0 AND staked >= 0", name="no_debt"),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("accounts_by_worth", "accounts", ["server_id", "worth", "user_id"])
    op.create_table(
        "breaks",
        _int("user_id"),
        sa.Column("until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "leavers",
        _int("user_id"),
        _int("server_id"),
        sa.Column("until", sa.Double(), nullable=False),
        _int("chips"),
        sa.Column("cooldowns", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
    )
    op.create_table(
        "notes",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table("receipts", _int("id"), sa.PrimaryKeyConstraint("id"))
    op.create_table(
        "reports",
        _int("user_id"),
        _int("server_id"),
        sa.Column("report", sa.Text(), nullable=False),
        _int("skill", nullable=True),
        sa.PrimaryKeyConstraint("user_id", "server_id"),
    )
    _partial_index(
        "reports_by_skill", "reports", ["server_id", "skill", "user_id"], "skill IS NOT NULL"
    )
    op.create_table(
        "rounds",
        _int("id"),
        _int("shoe_id"),
        _int("start"),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("dealer_cards", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("rounds_by_shoe", "rounds", ["shoe_id"])
    op.create_table(
        "seats",
        sa.Column("id", Int, nullable=False),
        _int("round_id"),
        _int("server_id"),
        _int("channel_id"),
        _int("user_id"),
        sa.Column("at", sa.Double(), nullable=False),
        _int("bet"),
        _int("insurance"),
        _int("net"),
        sa.Column("hands", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("decisions", sa.Text(), nullable=False),
        sa.Column("hinted", sa.Boolean(), nullable=False),
        sa.Column("mistakes", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("seats_by_player", "seats", ["server_id", "user_id", "id"])
    op.create_index("seats_by_round", "seats", ["round_id"])
    _partial_index("seats_ungraded", "seats", ["id"], "mistakes IS NULL")
    op.create_table(
        "servers",
        _int("server_id"),
        sa.Column("house", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("server_id"),
    )
    op.create_table(
        "shoes",
        _int("id"),
        _int("server_id"),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        _int("decks"),
        sa.Column("sealed_ahead", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("shoes_by_hash", "shoes", ["server_id", "hash"])
    op.create_table(
        "standings",
        _int("server_id"),
        _int("user_id"),
        _int("period"),
        _int("net", nullable=True),
        _int("biggest_win", nullable=True),
        _int("streak", nullable=True),
        _int("worth", nullable=True),
        sa.PrimaryKeyConstraint("server_id", "user_id", "period"),
        sqlite_with_rowid=False,
    )
    _partial_index(
        "standings_by_biggest_win",
        "standings",
        ["period", "server_id", "biggest_win", "user_id"],
        "biggest_win IS NOT NULL",
    )
    _partial_index(
        "standings_by_net",
        "standings",
        ["period", "server_id", "net", "user_id"],
        "net IS NOT NULL",
    )
    _partial_index(
        "standings_by_streak",
        "standings",
        ["period", "server_id", "streak", "user_id"],
        "streak IS NOT NULL",
    )
    _partial_index(
        "standings_by_worth",
        "standings",
        ["period", "server_id", "worth", "user_id"],
        "worth IS NOT NULL",
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Text(), nullable=False),
        _int("server_id"),
        _int("channel_id"),
        _int("owner_id"),
        _int("staked"),
        sa.Column("deadline", sa.Double(), nullable=True),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    _partial_index("tables_by_deadline", "tables", ["deadline"], "deadline IS NOT NULL")
    op.create_index("tables_by_server", "tables", ["server_id", "owner_id"])
    op.create_table(
        "transfers",
        sa.Column("id", Int, nullable=False),
        _int("server_id"),
        _int("user_id"),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        _int("amount"),
        sa.Column("kind", sa.Text(), nullable=False),
        _int("round_id", nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.CheckConstraint("amount > 0", name="chips_move"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("transfers_by_player", "transfers", ["server_id", "user_id", "id"])
    op.create_table(
        "marks",
        _int("server_id"),
        sa.Column("board", sa.Text(), nullable=False),
        _int("period"),
        _int("score"),
        _int("reached_by"),
        sa.PrimaryKeyConstraint("server_id", "board", "period", "score"),
        sqlite_with_rowid=False,
    )
    _keep_marks("accounts", "worth")
    _keep_marks("reports", "skill")
    for score in ("net", "biggest_win", "streak", "worth"):
        _keep_marks("standings", score)
