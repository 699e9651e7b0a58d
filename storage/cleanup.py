"""Dropping rows that have served their time."""

from sqlalchemy import Connection, func, select

from storage.leaderboards import drop_past_periods
from storage.schema import bans, breaks, leavers, receipts

_ROWS_AT_ONCE = 2000  # presses wait meanwhile
# As a difference of Discord ids. An interaction cannot be answered after a quarter of this.
_HOUR_OF_IDS = 3_600_000 << 22


def clean_up(connection: Connection, now: float) -> bool:
    """Whether there may be more to drop."""
    for table in (bans, breaks, leavers):
        connection.execute(table.delete().where(table.c.until <= now))
    newest = connection.scalar(select(func.max(receipts.c.id))) or 0
    old = select(receipts.c.id).where(receipts.c.id < newest - _HOUR_OF_IDS).limit(_ROWS_AT_ONCE)
    dropped = connection.execute(receipts.delete().where(receipts.c.id.in_(old))).rowcount
    return dropped + drop_past_periods(connection, now, _ROWS_AT_ONCE) >= _ROWS_AT_ONCE
