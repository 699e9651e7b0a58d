"""Deleting rows that are no longer needed."""

from sqlalchemy import Connection, func, select

from domain.economy.accounts import DAY
from storage.challenge import drop_erased_attempts
from storage.leaderboards import drop_past_periods
from storage.privacy import erase_history
from storage.schema import bans, breaks, leavers, receipts, tables

IDLE_TABLE_DAYS = 30  # By then its shoe has retired, and all that it held is stored elsewhere.

_ROWS_AT_ONCE = 2000  # Presses wait while these are deleted.
# Discord ids made an hour apart differ by this much. An interaction lasts only 15 minutes.
_HOUR_OF_IDS = 3_600_000 << 22


def clean_up(connection: Connection, now: float) -> bool:
    """Delete some expired rows, and return whether there may be more."""
    if erase_history(connection):  # A crash cut it short. Its leaver's row must stay until it ends.
        return True
    for table in (bans, breaks, leavers):
        connection.execute(table.delete().where(table.c.until <= now))
    drop_erased_attempts(connection, now)
    newest = connection.scalar(select(func.max(receipts.c.id))) or 0
    old = select(receipts.c.id).where(receipts.c.id < newest - _HOUR_OF_IDS).limit(_ROWS_AT_ONCE)
    dropped = connection.execute(receipts.delete().where(receipts.c.id.in_(old))).rowcount
    idle = select(tables.c.id).where(tables.c.idle_since < now - IDLE_TABLE_DAYS * DAY)
    dropped += connection.execute(
        tables.delete().where(tables.c.id.in_(idle.limit(_ROWS_AT_ONCE)))
    ).rowcount
    return dropped + drop_past_periods(connection, now, _ROWS_AT_ONCE) >= _ROWS_AT_ONCE
