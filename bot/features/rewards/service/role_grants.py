"""Giving and taking roles. The intent is stored first, so a crash only delays it."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from bot.core import access, server_log
from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.core.server_log import Event
from bot.core.service import Service
from bot.core.timer import Schedule
from domain.economy.accounts import DAY, HOUR, Account
from domain.economy.rewards import Title
from storage import accounts, ledger, role_grants, server_settings
from storage.db.errors import DatabaseProblem
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.ledger import Kind
from storage.role_grants import Grant, GrantId, GrantStage

RETRY_SECONDS = 10  # It doubles with each failure, up to an hour.
CALLS_PER_BEAT = 20  # The tables' clocks wait for the same timer.


class CallResult(Enum):
    DONE = auto()
    REFUSED = auto()  # It is certain that the change was not made.
    UNKNOWN = auto()


class Roles(Protocol):
    """Discord's side of a grant. The calls are harmless if they are repeated."""

    async def give(self, grant_id: GrantId) -> CallResult: ...

    async def take(self, grant_id: GrantId) -> CallResult: ...

    async def find_member(self, server_id: int, user_id: int) -> CallResult: ...


def move_price(unit: UnitOfWork, grant_id: GrantId, grant: Grant, kind: Kind) -> None:
    """The price is held like a stake until the role is given, so it counts towards the worth."""
    if grant.price:
        account, note = accounts.get(unit, grant_id.server_id, grant_id.user_id), grant_id.role_id
        ledger.transfer(unit, account, grant.price, kind, note=str(note))


def call_off_purchases(
    unit: ExclusiveUnitOfWork, server_id: int, whose: Callable[[Account], bool] | None
) -> None:
    """Release the prices that are held in a server, or only those of such a player.

    Each role is then taken, because a call whose answer was lost may have given it.
    """
    unit.flush()
    for grant_id in unit.read(role_grants.purchases_under_way, server_id):
        ref, buyer = role_grants.ref(grant_id), accounts.get(unit, server_id, grant_id.user_id)
        if (not whose or whose(buyer)) and (grant := unit.get(ref)):
            _release(unit, grant_id, grant)
            unit.put(ref, Grant(GrantStage.TAKING, unit.now))
    unit.flush()


def pass_title(unit: UnitOfWork, server_id: int, title: Title, winner_ids: Iterable[int]) -> None:
    """Move the title's role, if it has one, from its holders to these players."""
    role_id = server_settings.get(unit, server_id).rewards.role_of(title)
    winners = {GrantId(user_id, server_id, role_id) for user_id in winner_ids} if role_id else set()
    for grant_id in set(unit.read(role_grants.holders, server_id, title)) - winners:
        # The same change may have just made this role another title's.
        if (grant := unit.get(role_grants.ref(grant_id))) and grant.title is title:
            grant.begin(GrantStage.TAKING, unit.now)
    for ref in map(role_grants.ref, winners):
        grant = unit.get(ref)
        # The role may have been bought while it was for sale.
        if grant is None or grant.title or grant.stage is GrantStage.ENDED:
            unit.put(ref, Grant(GrantStage.GIVING, unit.now, title))


class RoleGrants(Service):
    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self._locks = WeakValueDictionary[GrantId, asyncio.Lock]()

    def schedule(self, roles: Roles) -> Schedule[GrantId]:
        async def serve(grant_id: GrantId, _: object) -> None:
            await self._carry_out(grant_id, roles, self.clock.now())

        return Schedule(role_grants.due, serve, CALLS_PER_BEAT)

    async def give_now(self, grant_id: GrantId, roles: Roles) -> CallResult | None:
        """Give a role that was just bought, without waiting for the timer."""
        with suppress(DatabaseProblem):  # The purchase is stored, so the timer will finish it.
            return await self._carry_out(grant_id, roles, self.clock.now() + RETRY_SECONDS)
        return None

    async def lost_by(self, caller: Caller) -> list[int]:
        """Return the roles that are still the caller's, but that they do not have on Discord."""
        held = await self.database.read(role_grants.held_roles, caller.server_id, caller.person.id)
        return [id for id in held if id not in caller.role_ids]

    async def restore(self, caller: Caller, role_id: int, roles: Roles) -> CallResult | None:
        """Give a role again if it is still held, since a member who leaves loses their roles."""
        grant_id = GrantId(caller.person.id, caller.server_id, role_id)

        def is_held(unit: UnitOfWork) -> bool:
            access.check_may_play(unit, caller)
            grant = unit.get(role_grants.ref(grant_id))
            return grant is not None and grant.stage is GrantStage.HELD

        async with self._locks.setdefault(grant_id, asyncio.Lock()):
            may_have = await self.database.write(is_held, Scope((caller.server_id,)))
            return await roles.give(grant_id) if may_have else None

    async def _carry_out(self, grant_id: GrantId, roles: Roles, due_by: float) -> CallResult | None:
        """Make the call that is due, if there is one, and store what came of it."""
        # Two calls at once could end with one giving the role and the other refunding it.
        async with self._locks.setdefault(grant_id, asyncio.Lock()):
            before = await self.database.read(role_grants.ref(grant_id).read)
            if before is None or not _is_due(before, due_by):
                return None
            call = roles.give if before.stage is GrantStage.GIVING else roles.take
            advance = partial(_advance, grant_id, before, await call(grant_id))
            return await self.database.write_exclusively(advance, Scope((grant_id.server_id,)))


def _is_due(grant: Grant, time: float) -> bool:
    """A try that lies over an hour ahead is due too, because the clock must have been set back."""
    if grant.due is None:
        return False
    return grant.due <= time or (grant.stage is not GrantStage.HELD and grant.due > time + HOUR)


def _advance(
    grant_id: GrantId, before: Grant, outcome: CallResult, unit: ExclusiveUnitOfWork
) -> CallResult | None:
    """Take the grant to the stage that follows a call with this outcome, and return that."""
    grant = unit.get(role_grants.ref(grant_id))
    if grant is None or grant != before:
        return None  # It was changed during the call, and is due again.
    if grant.stage is GrantStage.HELD:  # Its time had run out.
        grant.stage = GrantStage.TAKING
    match grant.stage, outcome:
        case GrantStage.GIVING, CallResult.DONE:
            move_price(unit, grant_id, grant, Kind.PURCHASE)
            grant.begin(GrantStage.HELD, unit.now + grant.days * DAY if grant.days else None)
        case GrantStage.GIVING, CallResult.REFUSED if grant.title:
            _log(unit, grant_id, grant, Event.ROLE_NOT_GIVEN)
            grant.begin(GrantStage.HELD, None)  # It stays the winner's, who can ask for it later.
        case GrantStage.GIVING, CallResult.REFUSED:
            _release(unit, grant_id, grant)
            _end(unit, grant_id)
        case GrantStage.TAKING, CallResult.DONE:
            _end(unit, grant_id)
        case _:
            if outcome is CallResult.REFUSED and not grant.failures:
                _log(unit, grant_id, grant, Event.ROLE_NOT_TAKEN)
            grant.due = unit.now + min(RETRY_SECONDS * 2**grant.failures, HOUR)
            grant.failures += 1
    return outcome


def _end(unit: ExclusiveUnitOfWork, grant_id: GrantId) -> None:
    """Nothing is kept of a player who has deleted their data."""
    if accounts.find(unit, grant_id.server_id, grant_id.user_id):
        unit.put(role_grants.ref(grant_id), Grant(GrantStage.ENDED, None))
    else:
        unit.execute(role_grants.delete, grant_id)


def _release(unit: UnitOfWork, grant_id: GrantId, grant: Grant) -> None:
    move_price(unit, grant_id, grant, Kind.PURCHASE_RELEASE)
    _log(unit, grant_id, grant, Event.PURCHASE_REFUND if grant.price else Event.ROLE_NOT_GIVEN)


def _log(unit: UnitOfWork, grant_id: GrantId, grant: Grant, event: Event) -> None:
    user_id, server_id, role_id = grant_id
    account = accounts.find(unit, server_id, user_id)
    player = Person(user_id, account.name) if account else None
    server_log.record(unit, server_id, event, player=player, role=role_id, amount=grant.price)
