"""The checks that are one query each.

Each row that a query finds is a fault, and its columns fill the blanks of the sentence. A column
whose name ends in `_off` is an amount of chips.
"""

from collections.abc import Iterator
from typing import TypeAlias

from sqlalchemy import ColumnElement, Text, case, cast, exists, func, or_, select, union_all

from domain.side_bet import PAYS
from domain.tournament import MIN_BET, STACK
from storage import schema
from storage.db.queries import Query
from storage.ledger import Kind, Pocket
from storage.privacy import transfers_once_erased
from storage.role_grants import UNDER_WAY, GrantStage

Checks: TypeAlias = Iterator[tuple[str, Query]]

_WHO = "Server {server_id}, user {user_id}: "

_transfer = transfers_once_erased().c
_account, _seat, _grant = schema.accounts.c, schema.seats.c, schema.role_grants.c


def checks() -> Checks:
    for group in (_balances, _rounds, _gifts, _roles, _stacks):
        yield from group()


def _flow(pocket: Pocket) -> ColumnElement[int]:
    gain, loss = _transfer.amount, -_transfer.amount
    return case((_transfer.target == pocket, gain), (_transfer.source == pocket, loss), else_=0)


def _balances() -> Checks:
    player = _transfer.server_id, _transfer.user_id
    flows = select(*player, -func.sum(_flow(Pocket.WALLET)), -func.sum(_flow(Pocket.TABLE)))
    balances = select(*_account["server_id", "user_id", "wallet", "staked"])
    both = union_all(balances, flows.group_by(*player)).subquery().c
    wallet, staked = func.sum(both.wallet), func.sum(both.staked)
    yield (
        _WHO + "the wallet is {wallet_off} off its transfers, and the stake is {stake_off} off.",
        select(both.server_id, both.user_id, wallet.label("wallet_off"), staked.label("stake_off"))
        .group_by(both.server_id, both.user_id)
        .having(or_(wallet != 0, staked != 0)),
    )
    yield (
        _WHO + "the worth is not the wallet plus the stakes.",
        select(schema.accounts).where(_account.worth != _account.wallet + _account.staked),
    )
    yield (
        _WHO + "a reset raised the balance.",
        select(*player).where(_transfer.kind == Kind.RESET, _transfer.target != Pocket.HOUSE),
    )


def _rounds() -> Checks:
    theirs = select(_seat.at).filter_by(server_id=_account.server_id, user_id=_account.user_id)
    last = theirs.order_by(_seat.id.desc()).limit(1).scalar_subquery()
    yield (
        _WHO + "the time of the last play is not that of the last round.",
        select(schema.accounts).where(_account.played_at.is_distinct_from(last)),
    )
    results = [_seat.side * odds for odds in (-1, *PAYS.values())]
    yield (
        _WHO + "the side bet of round {round_id} is off the pay table.",
        select(schema.seats).where(_seat.side_net.not_in(results)),
    )


def _gifts() -> Checks:
    is_gift, is_sent = _transfer.kind == Kind.GIFT, _transfer.source == Pocket.WALLET
    surplus = func.sum(_flow(Pocket.WALLET))
    totals = select(_transfer.server_id, surplus.label("gifts_off")).where(is_gift)
    yield (
        "Server {server_id}: gifts received are {gifts_off} off those sent.",
        totals.group_by(_transfer.server_id).having(surplus != 0),
    )
    halves = select(
        _transfer.server_id,
        case((is_sent, _transfer.user_id), else_=_transfer.other_id).label("user_id"),
        case((is_sent, _transfer.other_id), else_=_transfer.user_id).label("receiver"),
        _flow(Pocket.WALLET).label("flow"),
    )
    half = halves.where(is_gift, _transfer.other_id.is_not(None)).subquery().c
    pair = half.server_id, half.user_id, half.receiver
    yield (
        _WHO + "gifts to user {receiver} are not those that arrived.",
        select(*pair).group_by(*pair).having(func.sum(half.flow) != 0),
    )


def _roles() -> Checks:
    """A role that has ended has no price, so more may be paid than is listed.

    A price that is still held is checked with the stakes.
    """
    player, is_purchase = (_transfer.server_id, _transfer.user_id), _transfer.kind == Kind.PURCHASE
    payments = select(*player, case((is_purchase, -_transfer.amount), else_=_transfer.amount))
    prices = select(*_grant["server_id", "user_id", "price"])
    both = union_all(
        prices.where(_grant.stage != GrantStage.GIVING),
        payments.where(_transfer.kind.in_([Kind.PURCHASE, Kind.PURCHASE_REFUND])),
    ).subquery()
    buyer, unpaid = both.c["server_id", "user_id"], func.sum(both.c.price)
    yield (
        _WHO + "roles and refunds are {price_off} off what was paid.",
        select(*buyer, unpaid.label("price_off")).group_by(*buyer).having(unpaid > 0),
    )
    yield (
        _WHO + "role {role_id} is to be given or taken, but has no due time.",
        select(schema.role_grants).where(_grant.stage.in_(UNDER_WAY), _grant.due.is_(None)),
    )
    # A purchase's note is its role's id, until the buyer deletes their data.
    role_id = _transfer.note
    is_recorded = exists().where(
        _grant.user_id == _transfer.user_id,
        _grant.server_id == _transfer.server_id,
        cast(_grant.role_id, Text) == role_id,
    )
    yield (
        _WHO + "role {note} was paid for, but has no record.",
        select(*player, role_id).where(is_purchase, role_id.is_not(None), ~is_recorded),
    )


def _stacks() -> Checks:
    tournament, entrant, hand = schema.tournaments.c, schema.entrants.c, schema.tournament_hands.c
    won = select(func.coalesce(func.sum(hand.net), 0)).filter_by(
        server_id=entrant.server_id, user_id=entrant.user_id, tournament_id=entrant.tournament_id
    )
    unplayed = case((entrant.place.is_(None), 0), else_=tournament.hands - entrant.hands)
    stack = STACK + won.scalar_subquery() - unplayed * MIN_BET
    yield (
        "Tournament {tournament_id}, user {user_id}: the stack is not what was won.",
        select(schema.entrants)
        .join(schema.tournaments, tournament.id == entrant.tournament_id)
        .where(entrant.stack != case((stack > 0, stack), else_=0)),
    )
