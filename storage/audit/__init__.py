"""Checking that the transfers, balances, stakes and records of play all agree."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from domain.chips import format_chips
from domain.tournament import LIVE, Stage
from storage import challenge, practice
from storage.audit.queries import checks
from storage.db.engines import is_sqlite
from storage.db.queries import stream
from storage.formats import UNREADABLE
from storage.holds import held_off_tables
from storage.ledger import Kind
from storage.schema import accounts, tables, tournaments, transfers
from storage.tables import TableId, load_snapshot

_POOL_KINDS = (Kind.ENTRY, Kind.ENTRY_REFUND, Kind.ENTRY_SPENT, Kind.PRIZE)


@dataclass(frozen=True)
class Audit:
    accounts: int
    transfers: int
    faults: list[str]


def audit(connection: Connection) -> Audit:
    if damage := _damage_to_the_file(connection):
        return Audit(0, 0, damage)
    return Audit(
        accounts=connection.execute(select(func.count()).select_from(accounts)).scalar_one(),
        transfers=connection.execute(select(func.count()).select_from(transfers)).scalar_one(),
        faults=[
            *_found_by_queries(connection),
            *_stake_faults(connection),
            *_prize_pool_faults(connection),
            *_unreadable_training(connection),
        ],
    )


def _damage_to_the_file(connection: Connection) -> list[str]:
    found = connection.exec_driver_sql("PRAGMA quick_check(5)") if is_sqlite(connection) else ()
    return [f"The file is damaged: {line}" for (line,) in found if line != "ok"]


def _found_by_queries(connection: Connection) -> Iterator[str]:
    for sentence, query in checks():
        for row in connection.execute(query).mappings():
            yield sentence.format_map(
                {
                    name: format_chips(int(value), signed=True) if name.endswith("_off") else value
                    for name, value in row.items()
                }
            )


def _stake_faults(connection: Connection) -> Iterator[str]:
    on_tables = held_off_tables(connection)
    for row in stream(connection, select(tables)):
        try:
            stored = load_snapshot(TableId.parse(row.id), row.snapshot)
        except UNREADABLE:
            yield f"Table {row.id}: its snapshot cannot be read. /casino close clears it."
            continue
        table, stakes = stored.table, stored.table.stakes()
        if not stored.id.tournament_id:
            on_tables.update({(row.server_id, user): stake for user, stake in stakes.items()})
        if sum(stakes.values()) != row.staked or (stakes and not (table.round and row.deadline)):
            yield f"Table {row.id}: its stakes are not those of a live round."
    query = select(accounts.c.server_id, accounts.c.user_id, accounts.c.staked)
    rows = connection.execute(query.where(accounts.c.staked != 0))
    staked = Counter({(server, user): amount for server, user, amount in rows})
    for server, user in sorted(staked.keys() | on_tables.keys()):
        if staked[server, user] != on_tables[server, user]:
            yield (
                f"Server {server}, user {user}: {format_chips(staked[server, user])} chips are "
                f"staked, but live rounds hold {format_chips(on_tables[server, user])}."
            )


def _prize_pool_faults(connection: Connection) -> Iterator[str]:
    row = transfers.c
    totals = select(row.round_id, row.kind, func.sum(row.amount)).where(row.kind.in_(_POOL_KINDS))
    rows = connection.execute(totals.group_by(row.round_id, row.kind))
    moved = {(id, kind): int(amount) for id, kind, amount in rows}
    for each in stream(connection, select(tournaments)):
        entered, refunded, spent, paid = (moved.pop((each.id, kind), 0) for kind in _POOL_KINDS)
        is_finished = each.stage == Stage.FINISHED
        fees = each.fee * each.entrants if is_finished or each.stage in LIVE else 0
        for what, found, due in (
            ("the fees taken", entered - refunded, fees),
            ("the fees spent", spent, fees if is_finished else 0),
            ("the prizes", paid, fees + each.prize if is_finished else 0),
        ):
            if found != due:
                amounts = f"{format_chips(found)}, not {format_chips(due)}"
                yield f"Tournament {each.id}: {what} come to {amounts}."
    for id in sorted({str(id) for id, _kind in moved}):
        yield f"Tournament {id}: it has transfers, but no record."


def _unreadable_training(connection: Connection) -> Iterator[str]:
    for mapper in (challenge.ATTEMPTS, practice.MAPPER):
        for row in stream(connection, select(mapper.table)).mappings():
            try:
                mapper.load(dict(row))
            except UNREADABLE:
                yield (
                    f"User {row['user_id']}: a row of {mapper.table.name} cannot be read. It holds "
                    "no chips, so it is safe to delete."
                )
