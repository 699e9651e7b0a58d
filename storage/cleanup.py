"""Deleting rows that are no longer needed."""

from sqlalchemy import Connection, func, select

from domain.economy.accounts import DAY
from storage.challenge import drop_erased_attempts
from storage.db.queries import at_most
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
    dropped = drop_past_periods(connection, now, _ROWS_AT_ONCE)
    for table, is_old in (
        (receipts, receipts.c.id < newest - _HOUR_OF_IDS),
        (tables, tables.c.idle_since < now - IDLE_TABLE_DAYS * DAY),
    ):
        some = at_most(_ROWS_AT_ONCE, table, is_old)
        dropped += connection.execute(table.delete().where(some)).rowcount
    return dropped >= _ROWS_AT_ONCE
