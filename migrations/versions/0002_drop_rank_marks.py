"""Drop the rank marks and the triggers that kept them. A rank now counts the players ahead."""

from alembic import op

revision = "0002"
down_revision = "0001"

_SCORES = {
    "accounts": ("worth",),
    "reports": ("skill",),
    "standings": ("net", "biggest_win", "streak", "worth"),
}


def upgrade() -> None:
    for table, scores in _SCORES.items():
        for score in scores:
            for event in ("insert", "update", "delete"):
                name = f"{table}_{score}_{event}"
                if op.get_bind().dialect.name == "sqlite":
                    op.execute(f"DROP TRIGGER {name}")
                else:
                    op.execute(f"DROP TRIGGER {name} ON {table}")
                    op.execute(f"DROP FUNCTION {name}")
    op.drop_table("marks")
