"""Taking servers' locks without waiting, so that one busy server holds up no other."""

from collections.abc import Iterable

from sqlalchemy import Connection, text

from storage.db.engines import begin_writing, is_sqlite
from storage.db.errors import DatabaseProblem

_TRY_LOCKS = text(
    "SELECT id FROM unnest(CAST(:ids AS bigint[])) AS id WHERE NOT pg_try_advisory_xact_lock(id)"
)


class ServerBusy(DatabaseProblem):
    """One server's lock could not be had. The database works for all the others."""

    def __init__(self, server_ids: Iterable[int]) -> None:
        super().__init__(
            f"Server {', '.join(map(str, sorted(server_ids)))} is locked by a long change, such as "
            "an import or a new season. Try again when that has ended."
        )


def try_begin_writing(connection: Connection, server_ids: set[int]) -> set[int]:
    """Lock the servers until the commit, and return those that another transaction has locked.

    SQLite has one lock for the whole file, so there this waits, and no server is ever busy.
    """
    if is_sqlite(connection):
        begin_writing(connection, server_ids)
        return set()
    return set(connection.scalars(_TRY_LOCKS, {"ids": list(server_ids)}))
