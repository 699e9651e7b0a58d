"""Seeing who waits for a lock on PostgreSQL."""

# Tests share one server, and `pg_locks` shows the locks of all its databases.
_WAITING = """
    SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = pg_locks.database
    WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted
"""


async def count_waiting(connection):
    return await connection.fetchval(_WAITING)
