"""The only way in which chips move: a transfer, which is never changed afterwards."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, case, func, select

from domain.chips import Chips
from domain.economy.accounts import Account
from domain.errors import NotEnoughChips
from storage.db.queries import narrowed, stream
from storage.db.unit_of_work import UnitOfWork
from storage.schema import transfers


class Pocket(StrEnum):
    WALLET = "wallet"
    TABLE = "table"
    HOUSE = "house"


class Kind(StrEnum):
    OPENING = "opening"
    STAKE = "stake"
    REFUND = "refund"
    RETURN = "return"  # A stake that was not lost goes back to the wallet.
    WIN = "win"
    LOSS = "loss"
    DAILY = "daily"
    CHALLENGE = "challenge"
    TOP_UP = "top-up"
    GIFT = "gift"
    GRANT = "grant"
    TAKE = "take"
    RESET = "reset"
    IMPORT = "import"
    SEASON = "season"
    CLOSING = "closing"
    # For these, a transfer's `note` is the id of the role.
    PURCHASE_HOLD = "purchase-hold"  # The price is held until the role is given.
    PURCHASE_RELEASE = "purchase-release"
    PURCHASE = "purchase"
    PURCHASE_REFUND = "purchase-refund"  # The house paid back a price that version 1.1 had taken.
    # For these, a transfer's `round_id` is the id of the tournament or duel.
    ENTRY = "entry"  # A tournament's fee or a duel's stake is held.
    ENTRY_REFUND = "entry-refund"
    ENTRY_SPENT = "entry-spent"
    PRIZE = "prize"


# Any other kind moves chips between the house and the wallet, in either direction.
_ROUTES = {
    kind: (source, target)
    for source, target, kinds in (
        (Pocket.WALLET, Pocket.TABLE, (Kind.STAKE, Kind.ENTRY, Kind.PURCHASE_HOLD)),
        (Pocket.TABLE, Pocket.HOUSE, (Kind.LOSS, Kind.ENTRY_SPENT, Kind.PURCHASE)),
        (Pocket.TABLE, Pocket.WALLET, (Kind.RETURN, Kind.REFUND)),
        (Pocket.TABLE, Pocket.WALLET, (Kind.ENTRY_REFUND, Kind.PURCHASE_RELEASE)),
        (Pocket.HOUSE, Pocket.WALLET, (Kind.WIN, Kind.PRIZE)),
    )
    for kind in kinds
}
_FROM_HOUSE = transfers.c.source == Pocket.HOUSE.value
_TO_HOUSE = transfers.c.target == Pocket.HOUSE.value
# This is what a transfer adds to its player's worth.
GAIN = case((_FROM_HOUSE, transfers.c.amount), (_TO_HOUSE, -transfers.c.amount), else_=0)


def transfer(
    unit: UnitOfWork,
    account: Account,
    amount: Chips,
    kind: Kind,
    note: str | None = None,
    *,
    round_id: int | None = None,
    other_id: int | None = None,
) -> None:
    """Move chips along their kind's route. A negative amount goes from the wallet to the house."""
    if not amount:
        return
    source, target = _ROUTES.get(kind, (Pocket.HOUSE, Pocket.WALLET))
    if amount < 0:
        if kind in _ROUTES:
            raise ValueError(f"a {kind} of {amount}")
        source, target, amount = target, source, -amount
    if source is Pocket.WALLET:
        if amount > account.wallet:
            raise NotEnoughChips(kind, account.wallet, amount)
        account.wallet -= amount
    elif source is Pocket.TABLE:
        account.staked -= amount
    if target is Pocket.WALLET:
        account.wallet += amount
    elif target is Pocket.TABLE:
        account.staked += amount
    row = {
        "server_id": account.server_id,
        "user_id": account.user_id,
        "at": unit.now,
        "source": source.value,
        "target": target.value,
        "amount": amount,
        "kind": kind.value,
        "round_id": round_id,
        "note": note,
        "other_id": other_id,
    }
    unit.append(transfers, row)


def all_transfers(connection: Connection, server_id: int | None) -> Iterator[Any]:
    query = narrowed(select(transfers), server_id=server_id)
    return iter(stream(connection, query.order_by(transfers.c.id)))


def last_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(transfers.c.id))) or 0


def bankroll(connection: Connection, account: Account, limit: int) -> list[tuple[float, Chips]]:
    """Return the player's worth after each of its last changes, oldest first."""
    query = select(transfers.c.at, GAIN).where(_FROM_HOUSE | _TO_HOUSE)
    query = query.filter_by(server_id=account.server_id, user_id=account.user_id)
    points, worth = [], account.worth
    for at, change in connection.execute(query.order_by(transfers.c.id.desc()).limit(limit)):
        points.append((at, worth))
        worth -= change
    return points[::-1]
