"""Drop the statistics of version 1.0, and let their seats wait for a grade again.

That version counted some of the chart's moves as mistakes, and charged too much for some splits.
"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    seats = sa.table("seats", *map(sa.column, ("server_id", "user_id", "mistakes")))
    reports = sa.table("reports", *map(sa.column, ("server_id", "user_id", "report")))
    # Format 2 begins with its number, which format 1 has in the middle.
    is_outdated = reports.c.report.not_like('{"format":2,%')
    players = sa.select(reports.c.server_id, reports.c.user_id).where(is_outdated)
    is_theirs = sa.tuple_(seats.c.server_id, seats.c.user_id).in_(players)
    op.execute(seats.update().where(is_theirs).values(mistakes=None))
    op.execute(reports.delete().where(is_outdated))
