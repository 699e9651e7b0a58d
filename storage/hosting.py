"""Queries about the casino as a whole, and about whole servers, for the host."""

from contextlib import suppress

from sqlalchemy import Connection, func, or_, select

from domain.errors import Refusal
from storage import log_entries, privacy, schema, tables
from storage.db.queries import narrowed
from storage.formats import UNREADABLE


def count_players(connection: Connection, server_id: int | None = None) -> int:
    query = select(func.count(schema.accounts.c.user_id.distinct()))
    return int(connection.execute(narrowed(query, server_id=server_id)).scalar_one())


def has_other_records(connection: Connection, user_id: int) -> bool:
    """Return whether the person has anything to delete that needs no account."""
    is_in_a_log = bool(connection.execute(log_entries.naming(user_id).limit(1)).first())
    return is_in_a_log or privacy.has_rows_without_account(connection, user_id)


def erase_server(connection: Connection, server_id: int) -> int:
    """Delete each row that belongs to a server, and return their number."""
    rounds, deleted = schema.rounds, 0
    # A round's row names no server, so it is found through its shoe or its seats.
    for table_id in tables.ids(connection, server_id=server_id):
        with suppress(*UNREADABLE, Refusal):
            if shoe := tables.read(connection, table_id).table.shoe:
                deleted += connection.execute(rounds.delete().filter_by(shoe_id=shoe.id)).rowcount
    is_theirs = or_(
        rounds.c.shoe_id.in_(select(schema.shoes.c.id).filter_by(server_id=server_id)),
        rounds.c.id.in_(select(schema.seats.c.round_id).filter_by(server_id=server_id)),
    )
    deleted += connection.execute(rounds.delete().where(is_theirs)).rowcount
    for table in schema.metadata.tables.values():
        if "server_id" in table.c:
            deleted += connection.execute(table.delete().filter_by(server_id=server_id)).rowcount
    return deleted
