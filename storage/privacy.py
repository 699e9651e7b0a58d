"""All that is stored about one person: finding it, and erasing it."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Subquery, Table, case, select, tuple_

from domain.chips import Chips
from domain.economy.accounts import Account
from storage import challenge, leaderboards, log_entries, role_grants, schema, tables
from storage.db.queries import at_most, narrowed, overwrite, stream
from storage.formats import to_json
from storage.tables import TableId

NOBODY = 0  # This id owns the transfers of those who left, so that the ledger still balances.

_COOLDOWNS = ("daily_day", "daily_at", "top_up_at", "gift_sent_at", "gifts_day", "gifts_received")

# Each table with a `user_id` column is exported and erased. These are the exceptions.
# Deleting must not end a ban or a break, or give fresh chips.
_KEPT = (schema.bans, schema.breaks, schema.leavers)
# Some of a person's rows in these are changed rather than deleted.
_ERASED_IN_PART = (schema.transfers, schema.role_grants, schema.challenge_attempts)
# A row in these belongs to an account, and is found quickly only through its server.
_BY_ACCOUNT = (
    *(schema.accounts, schema.transfers, schema.seats, schema.standings, schema.reports),
    *(schema.entrants, schema.tournament_hands),
)
# One player can have very many rows in these, so they are deleted in steps, and in this order.
_HISTORY = (schema.entrants, schema.tournament_hands, schema.seats)
_ROWS_AT_ONCE = 1000  # Presses wait while these are erased.


class Returning(NamedTuple):
    """What a player who deleted their data comes back to, so that deleting gains nothing."""

    account: Account  # It is empty, but has their cooldowns.
    chips: Chips
    losses: list[tuple[int, Chips]]


def _personal_tables(*, besides: Container[Table] = ()) -> list[Table]:
    stored = schema.metadata.tables.values()
    return [table for table in stored if "user_id" in table.c and table not in besides]


def servers_of(connection: Connection, user_id: int) -> tuple[int, ...]:
    return tuple(connection.scalars(select(schema.accounts.c.server_id).filter_by(user_id=user_id)))


def everything(
    connection: Connection, user_id: int
) -> Iterator[tuple[str, Iterator[dict[str, Any]]]]:
    """Yield each table's name with the person's rows in it, which are read as they are used."""
    servers = servers_of(connection, user_id)
    for table in _personal_tables():
        # The other party's id is that person's data.
        own = [column for column in table.c if column.name != "other_id"]
        theirs = select(*own).filter_by(user_id=user_id)
        if table in _BY_ACCOUNT:
            theirs = theirs.where(table.c.server_id.in_(servers))
        yield table.name, map(dict, stream(connection, theirs).mappings())
    yield "log_entries", map(dict, stream(connection, log_entries.naming(user_id)).mappings())
    yield "sittings", _sittings(connection, servers, user_id)


def _sittings(
    connection: Connection, servers: tuple[int, ...], user_id: int
) -> Iterator[dict[str, Any]]:
    """Yield only the sittings, since a snapshot also holds the shoe and others' hands."""
    for server_id in servers:
        for table_id in tables_naming(connection, server_id, user_id):
            with suppress(tables.DamagedTable):
                if sitting := tables.read(connection, table_id).table.sittings.get(user_id):
                    yield table_id._asdict() | sitting._asdict()


def tables_naming(connection: Connection, server_id: int, user_id: int) -> list[TableId]:
    """Return each table whose snapshot may name the person."""
    is_named = schema.tables.c.snapshot.contains(str(user_id))
    shared = tables.ids(connection, is_named, server_id=server_id, owner_id=0)
    return shared + tables.ids(connection, server_id=server_id, owner_id=user_id)


def erase(connection: Connection, account: Account, chips: Chips, until: float) -> None:
    """Erase an empty account, and leave its history to `erase_history`.

    What `Returning` holds is kept until the time `until`.
    """
    who = {"server_id": account.server_id, "user_id": account.user_id}
    losses = to_json(leaderboards.losses(connection, **who))
    role_grants.forget(connection, **who)
    for table in _BY_ACCOUNT:
        if table not in (*_ERASED_IN_PART, *_HISTORY):
            connection.execute(table.delete().filter_by(**who))
    connection.execute(
        schema.tables.delete().filter_by(server_id=account.server_id, owner_id=account.user_id)
    )
    cooldowns = to_json({name: getattr(account, name) for name in _COOLDOWNS})
    kept = {"until": until, "chips": chips, "cooldowns": cooldowns, "losses": losses}
    overwrite(connection, schema.leavers, [who | kept | {"is_erasing": True}])


def erase_history(connection: Connection, user_id: int | None = None) -> bool:
    """Take one short step in erasing the history of this leaver, or else of any.

    Return whether there may be more.
    """
    leaver, room = schema.leavers.c, _ROWS_AT_ONCE
    # The lock keeps another process from finishing first, and letting the player come back.
    query = select(leaver.server_id, leaver.user_id).where(leaver.is_erasing).with_for_update()
    query = narrowed(query, user_id=user_id).order_by(*schema.leavers.primary_key)
    for row in connection.execute(query).all():
        if not (room := _erase_rows(connection, row.server_id, row.user_id, room)):
            return True
        # A seat that was graded between two steps has made these again.
        for table in (schema.reports, schema.milestones):
            connection.execute(table.delete().filter_by(**row._asdict()))
        done = schema.leavers.update().values(is_erasing=None)
        connection.execute(done.filter_by(**row._asdict()))
    return False


def _erase_rows(connection: Connection, server_id: int, user_id: int, room: int) -> int:
    """Erase at most `room` rows, and return the room that is left."""

    def some(table: Table, column: str) -> ColumnElement[bool]:
        return at_most(room, table, table.c.server_id == server_id, table.c[column] == user_id)

    for table in _HISTORY:
        room -= connection.execute(table.delete().where(some(table, "user_id"))).rowcount
    for column, values in (
        ("other_id", {"other_id": None}),
        ("user_id", {"user_id": NOBODY, "note": None, "other_id": None}),
    ):
        update = schema.transfers.update().where(some(schema.transfers, column))
        room -= connection.execute(update.values(values)).rowcount
    return room


def is_erasing(connection: Connection, server_id: int, user_id: int) -> bool:
    query = select(schema.leavers.c.is_erasing).filter_by(server_id=server_id, user_id=user_id)
    return bool(connection.scalar(query))


def transfers_once_erased() -> Subquery:
    """Return the ledger as it will be when each deletion under way has taken its last step."""
    row, leaver = schema.transfers.c, schema.leavers.c
    leaving = select(leaver.server_id, leaver.user_id).where(leaver.is_erasing)
    is_theirs = tuple_(row.server_id, row.user_id).in_(leaving)
    is_linked = row.other_id.is_not(None) & tuple_(row.server_id, row.other_id).in_(leaving)
    erased = {
        "user_id": case((is_theirs, NOBODY), else_=row.user_id),
        "note": case((is_theirs, None), else_=row.note),
        "other_id": case((is_theirs | is_linked, None), else_=row.other_id),
    }
    return select(*(erased.get(each.name, each).label(each.name) for each in row)).subquery()


def servers_with_offers_to(connection: Connection, user_id: int) -> set[int]:
    """An offer of a duel is always due, so the index of due times finds it."""
    row = schema.tournaments.c
    query = select(row.server_id).where(row.due.is_not(None), row.rival_id == user_id)
    return set(connection.scalars(query))


def has_rows_without_account(connection: Connection, user_id: int) -> bool:
    """Return whether the person has rows to erase that need no account, as those of training."""
    own = _personal_tables(besides=(*_KEPT, *_BY_ACCOUNT, schema.role_grants))
    queries = [select(table.c.user_id).filter_by(user_id=user_id) for table in own]
    queries.append(select(schema.leavers.c.user_id).filter_by(user_id=user_id, is_erasing=True))
    if servers_with_offers_to(connection, user_id):
        return True
    return any(connection.execute(query).first() for query in queries)


def erase_rows_without_account(connection: Connection, user_id: int, now: float) -> None:
    """Erase the person's rows that need no account."""
    challenge.erase_attempt(connection, user_id, now)
    for table in _personal_tables(besides=(*_KEPT, *_BY_ACCOUNT, *_ERASED_IN_PART)):
        connection.execute(table.delete().filter_by(user_id=user_id))


def leavers(connection: Connection, server_id: int) -> list[int]:
    return list(connection.scalars(select(schema.leavers.c.user_id).filter_by(server_id=server_id)))


def returning(connection: Connection, server_id: int, user_id: int, now: float) -> Returning | None:
    query = select(schema.leavers).filter_by(server_id=server_id, user_id=user_id)
    row = connection.execute(query.where(schema.leavers.c.until > now)).first()
    if row is None:
        return None
    account = Account(server_id, user_id, **msgspec.json.decode(row.cooldowns))
    return Returning(account, row.chips, msgspec.json.decode(row.losses or "[]"))
