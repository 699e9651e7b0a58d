"""All that is stored about one person: finding it, and erasing it."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Column, Connection, Table, or_, select

from domain.chips import Chips
from domain.economy.accounts import Account
from storage import challenge, leaderboards, role_grants, schema
from storage.db.batch import replacing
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


class Returning(NamedTuple):
    """What a player who deleted their data comes back to, so that deleting gains nothing."""

    account: Account  # It is empty, but has their cooldowns.
    chips: Chips
    losses: list[tuple[int, Chips]]


def _personal_tables(*, besides: Container[Table] = ()) -> list[Table]:
    tables = schema.metadata.tables.values()
    return [table for table in tables if "user_id" in table.c and table not in besides]


def servers_of(connection: Connection, user_id: int) -> tuple[int, ...]:
    return tuple(connection.scalars(select(schema.accounts.c.server_id).filter_by(user_id=user_id)))


def everything(
    connection: Connection, user_id: int
) -> Iterator[tuple[str, Iterator[dict[str, Any]]]]:
    """Yield each table's name with the person's rows in it, which are read as they are used."""
    servers = servers_of(connection, user_id)
    for table in _personal_tables():
        theirs = select(*_own_columns(table)).filter_by(user_id=user_id)
        if table in _BY_ACCOUNT:
            theirs = theirs.where(table.c.server_id.in_(servers))
        rows = connection.execute(theirs.execution_options(yield_per=500))
        yield table.name, map(dict, rows.mappings())
    entry = schema.log_entries.c
    waiting = select(entry.server_id, entry.at, entry.event).where(
        or_(entry.actor_id == user_id, entry.player_id == user_id)
    )
    yield schema.log_entries.name, map(dict, connection.execute(waiting).mappings())


def _own_columns(table: Table) -> list[Column[Any]]:
    """The other party's id is that person's data."""
    return [column for column in table.c if column.name != "other_id"]


def tables_naming(connection: Connection, server_id: int, user_id: int) -> list[TableId]:
    """Return each table whose snapshot may name the person."""
    row = schema.tables.c
    in_server = select(row.id).filter_by(server_id=server_id)
    shared = in_server.filter_by(owner_id=0).where(row.snapshot.contains(str(user_id)))
    own = in_server.filter_by(owner_id=user_id)
    return [TableId.parse(id) for query in (shared, own) for id in connection.scalars(query)]


def erase(connection: Connection, account: Account, chips: Chips, until: float) -> None:
    """Erase an empty account. What `Returning` holds is kept until the time `until`."""
    who = {"server_id": account.server_id, "user_id": account.user_id}
    losses = to_json(leaderboards.losses(connection, **who))
    role_grants.forget(connection, **who)
    for table in _BY_ACCOUNT:
        if table not in _ERASED_IN_PART:
            connection.execute(table.delete().filter_by(**who))
    connection.execute(
        schema.transfers.update().filter_by(**who).values(user_id=NOBODY, note=None, other_id=None)
    )
    linked = schema.transfers.update().filter_by(
        server_id=account.server_id, other_id=account.user_id
    )
    connection.execute(linked.values(other_id=None))
    connection.execute(
        schema.tables.delete().filter_by(server_id=account.server_id, owner_id=account.user_id)
    )
    cooldowns = to_json({name: getattr(account, name) for name in _COOLDOWNS})
    connection.execute(
        replacing(connection.dialect.name, schema.leavers),
        who | {"until": until, "chips": chips, "cooldowns": cooldowns, "losses": losses},
    )


def has_rows_without_account(connection: Connection, user_id: int) -> bool:
    """Return whether the person has rows to erase that need no account, as those of training."""
    tables = _personal_tables(besides=(*_KEPT, *_BY_ACCOUNT, schema.role_grants))
    queries = (select(table.c.user_id).filter_by(user_id=user_id) for table in tables)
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
