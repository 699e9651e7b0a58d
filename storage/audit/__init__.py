"""Checking that the transfers, balances, stakes and records of play all agree."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, case, func, or_, select, union_all

from domain.chips import format_chips
from domain.side_bet import PAYS
from storage.accounts import PlayerKey
from storage.audit import roles, tournaments, training
from storage.db.engines import is_sqlite
from storage.formats import UNREADABLE
from storage.holds import held_off_tables
from storage.ledger import Kind, Pocket
from storage.privacy import transfers_once_erased
from storage.schema import accounts, seats, tables
from storage.tables import TableId, load_snapshot

transfers = transfers_once_erased()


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
            *_balances_off_their_transfers(connection),
            *_wrong_worths(connection),
            *_last_plays_off_their_rounds(connection),
            *_stakes_off_their_tables(connection),
            *_side_bets_off_the_pay_table(connection),
            *_unmatched_gifts(connection),
            *_gifts_off_their_other_half(connection),
            *_resets_that_paid(connection),
            *training.unreadable_rows(connection),
            *tournaments.pools_off_their_transfers(connection),
            *tournaments.stacks_off_their_hands(connection),
            *roles.unpaid_or_stuck_roles(connection),
            *roles.unrecorded_purchases(connection),
        ],
    )


def _damage_to_the_file(connection: Connection) -> list[str]:
    found = connection.exec_driver_sql("PRAGMA quick_check(5)") if is_sqlite(connection) else ()
    return [f"The file is damaged: {line}" for (line,) in found if line != "ok"]


def _flow(pocket: Pocket) -> ColumnElement[int]:
    row = transfers.c
    return case(
        (row.target == pocket.value, row.amount), (row.source == pocket.value, -row.amount), else_=0
    )


def _who(key: PlayerKey) -> str:
    return f"Server {key[0]}, user {key[1]}"


def _balances_off_their_transfers(connection: Connection) -> list[str]:
    row = transfers.c
    both = union_all(
        select(accounts.c.server_id, accounts.c.user_id, accounts.c.wallet, accounts.c.staked),
        select(
            row.server_id,
            row.user_id,
            -func.sum(_flow(Pocket.WALLET)),
            -func.sum(_flow(Pocket.TABLE)),
        ).group_by(row.server_id, row.user_id),
    ).subquery()
    wallet, staked = func.sum(both.c.wallet), func.sum(both.c.staked)
    rows = connection.execute(
        select(both.c.server_id, both.c.user_id, wallet, staked)
        .group_by(both.c.server_id, both.c.user_id)
        .having(or_(wallet != 0, staked != 0))
    )
    return [
        f"{_who((server, user))}: the {what} is {format_chips(int(off), signed=True)} off "
        "its transfers."
        for server, user, *offs in rows
        for what, off in zip(("wallet", "stake"), offs, strict=True)
        if off
    ]


def _wrong_worths(connection: Connection) -> list[str]:
    row = accounts.c
    query = select(row.server_id, row.user_id).where(row.worth != row.wallet + row.staked)
    return [
        f"{_who((server, user))}: the worth is not the wallet plus the stakes."
        for server, user in connection.execute(query)
    ]


def _last_plays_off_their_rounds(connection: Connection) -> list[str]:
    row = accounts.c
    theirs = select(seats.c.at).filter_by(server_id=row.server_id, user_id=row.user_id)
    last = theirs.order_by(seats.c.id.desc()).limit(1).scalar_subquery()
    query = select(row.server_id, row.user_id).where(row.played_at.is_distinct_from(last))
    return [
        f"{_who((server, user))}: the time of the last play is not that of the last round."
        for server, user in connection.execute(query)
    ]


def _stakes_off_their_tables(connection: Connection) -> list[str]:
    faults = []
    on_tables = held_off_tables(connection)
    for row in connection.execute(select(tables).execution_options(yield_per=500)):
        try:
            stored = load_snapshot(TableId.parse(row.id), row.snapshot)
        except UNREADABLE:
            faults.append(f"Table {row.id}: its snapshot cannot be read. /casino close clears it.")
            continue
        table, stakes = stored.table, stored.table.stakes()
        if not stored.id.tournament_id:
            on_tables.update({(row.server_id, user): stake for user, stake in stakes.items()})
        if sum(stakes.values()) != row.staked or (stakes and not (table.round and row.deadline)):
            faults.append(f"Table {row.id}: its stakes are not those of a live round.")
    query = select(accounts.c.server_id, accounts.c.user_id, accounts.c.staked)
    rows = connection.execute(query.where(accounts.c.staked != 0))
    held = {(server, user): staked for server, user, staked in rows}
    return faults + [
        f"{_who(key)}: {format_chips(held.get(key, 0))} chips are staked, but live rounds hold "
        f"{format_chips(on_tables[key])}."
        for key in sorted(held.keys() | on_tables.keys())
        if held.get(key, 0) != on_tables[key]
    ]


def _side_bets_off_the_pay_table(connection: Connection) -> list[str]:
    row = seats.c
    results = [row.side * odds for odds in (-1, *PAYS.values())]
    query = select(row.server_id, row.user_id, row.round_id).where(row.side_net.not_in(results))
    return [
        f"{_who((server, user))}: the side bet of round {round_id} is off the pay table."
        for server, user, round_id in connection.execute(query)
    ]


def _unmatched_gifts(connection: Connection) -> list[str]:
    surplus = func.sum(_flow(Pocket.WALLET))
    rows = connection.execute(
        select(transfers.c.server_id, surplus)
        .where(transfers.c.kind == Kind.GIFT.value)
        .group_by(transfers.c.server_id)
        .having(surplus != 0)
    )
    return [
        f"Server {server}: gifts received are {format_chips(int(off), signed=True)} off those sent."
        for server, off in rows
    ]


def _gifts_off_their_other_half(connection: Connection) -> list[str]:
    row = transfers.c
    is_sent = row.source == Pocket.WALLET.value
    halves = (
        select(
            row.server_id,
            case((is_sent, row.user_id), else_=row.other_id).label("sender"),
            case((is_sent, row.other_id), else_=row.user_id).label("receiver"),
            _flow(Pocket.WALLET).label("flow"),
        )
        .where(row.kind == Kind.GIFT.value, row.other_id.is_not(None))
        .subquery()
    )
    pair = halves.c["server_id", "sender", "receiver"]
    rows = connection.execute(select(*pair).group_by(*pair).having(func.sum(halves.c.flow) != 0))
    return [
        f"{_who((server, sender))}: gifts to user {receiver} are not those that arrived."
        for server, sender, receiver in rows
    ]


def _resets_that_paid(connection: Connection) -> list[str]:
    row = transfers.c
    query = select(row.server_id, row.user_id).where(
        row.kind == Kind.RESET.value, row.target != Pocket.HOUSE.value
    )
    return [
        f"{_who((server, user))}: a reset raised the balance."
        for server, user in connection.execute(query)
    ]
