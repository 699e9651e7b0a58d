"""All that is stored about one person: finding it, and erasing it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Column, Connection, Table, or_, select

from domain.chips import Chips
from domain.economy.accounts import Account
from storage import challenge, leaderboards, role_grants, schema
from storage.db.batch import replacing
from storage.formats import to_json
from storage.tables import TableId

NOBODY = 0  # This id owns the transfers of those who left, so that the ledger still balances.

_COOLDOWNS = ("daily_day", "daily_at", "top_up_at", "gift_sent_at", "gifts_day", "gifts_received")
_RECORDS: tuple[Table, ...] = (schema.accounts, schema.seats, schema.standings, schema.reports)
_RECORDS += (schema.entrants, schema.tournament_hands)
# A person can have rows in these with no account.
_TRAINING = (
    *(schema.challenge_attempts, schema.challenge_scores),
    *(schema.practice, schema.milestones, schema.tips),
)


class Returning(NamedTuple):
    """What a player who deleted their data comes back to, so that deleting gains nothing."""

    account: Account  # It is empty, but has their cooldowns.
    chips: Chips
    losses: list[tuple[int, Chips]]


def servers_of(connection: Connection, user_id: int) -> tuple[int, ...]:
    return tuple(connection.scalars(select(schema.accounts.c.server_id).filter_by(user_id=user_id)))


def everything(
    connection: Connection, user_id: int
) -> Iterator[tuple[str, Iterator[dict[str, Any]]]]:
    """Yield each table's name with the person's rows in it, which are read as they are used."""
    servers = servers_of(connection, user_id)
    queries = {
        table.name: select(*_own_columns(table)).where(table.c.server_id.in_(servers))
        for table in (*_RECORDS, schema.transfers)
    } | {
        table.name: select(table)
        for table in (schema.breaks, schema.leavers, schema.bans, schema.role_grants)
    }
    queries |= {table.name: select(table) for table in _TRAINING}
    for name, query in queries.items():
        theirs = query.filter_by(user_id=user_id).execution_options(yield_per=500)
        yield name, map(dict, connection.execute(theirs).mappings())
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
    for table in _RECORDS:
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


def has_training(connection: Connection, user_id: int) -> bool:
    queries = (select(table.c.user_id).filter_by(user_id=user_id) for table in _TRAINING)
    return any(connection.execute(query).first() for query in queries)


def erase_training(connection: Connection, user_id: int, now: float) -> None:
    challenge.erase_attempt(connection, user_id, now)
    for table in _TRAINING:
        if table is not schema.challenge_attempts:
            connection.execute(table.delete().filter_by(user_id=user_id))


def leavers(connection: Connection, server_id: int) -> list[int]:
    return list(connection.scalars(select(schema.leavers.c.user_id).filter_by(server_id=server_id)))


def returning(connection: Connection, server_id: int, user_id: int, now: float) -> Returning | None:
    query = select(schema.leavers).filter_by(server_id=server_id, user_id=user_id)
    row = connection.execute(query.where(schema.leavers.c.until > now)).first()
    if row is None:
        return None
    account = Account(server_id, user_id, **orjson.loads(row.cooldowns))
    return Returning(account, row.chips, orjson.loads(row.losses or "[]"))
