"""Checking that what the challenge and practice have stored can be read."""

from sqlalchemy import Connection, select

from storage import challenge, practice
from storage.formats import UNREADABLE


def unreadable_rows(connection: Connection) -> list[str]:
    faults = []
    for mapper in (challenge.ATTEMPTS, practice.MAPPER):
        query = select(mapper.table).execution_options(yield_per=500)
        for row in connection.execute(query).mappings():
            try:
                mapper.load(dict(row))
            except UNREADABLE:
                faults.append(
                    f"User {row['user_id']}: a row of {mapper.table.name} cannot be read. It holds "
                    "no chips, so it is safe to delete."
                )
    return faults
