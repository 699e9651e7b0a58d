"""Queries about the casino as a whole, and about whole servers, for the host."""

from contextlib import suppress

from sqlalchemy import Connection, func, or_, select

from domain.errors import Refusal
from storage import privacy, schema, tables
from storage.formats import UNREADABLE


def count_players(connection: Connection, server_id: int | None = None) -> int:
    query = select(func.count(schema.accounts.c.user_id.distinct()))
    if server_id is not None:
        query = query.filter_by(server_id=server_id)
    return connection.execute(query).scalar_one()


def has_other_records(connection: Connection, user_id: int) -> bool:
    """Return whether the person has anything to delete that needs no account."""
    entry = schema.log_entries.c
    naming = select(entry.id).where(or_(entry.actor_id == user_id, entry.player_id == user_id))
    return privacy.has_rows_without_account(connection, user_id) or bool(
        connection.scalar(naming.limit(1))
    )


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
