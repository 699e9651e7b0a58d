"""Who may use a server's casino."""

from dataclasses import dataclass

from bot.service.base import Caller
from bot.service.refusals import OnBreak, WrongChannel
from domain.economy.accounts import DAY
from domain.economy.server_settings import ServerSettings
from domain.errors import Refusal
from storage import bans, breaks, server_settings
from storage.bans import Ban
from storage.db.unit_of_work import UnitOfWork


@dataclass(eq=False)
class Banned(Refusal):
    until: float  # It is 0 for a ban with no end.
    reason: str


class OtherIsBanned(Refusal):
    """The player whom the caller named is banned."""


@dataclass(eq=False)
class RoleNeeded(Refusal):
    role_id: int


@dataclass(eq=False)
class AccountTooNew(Refusal):
    days: int
    allowed_at: float


@dataclass(eq=False)
class MemberTooNew(Refusal):
    days: int
    allowed_at: float


def ban_of(unit: UnitOfWork, server_id: int, user_id: int, now: float) -> Ban | None:
    ban = unit.get(bans.ref(server_id, user_id))
    return ban if ban and ban.holds(now) else None


def check_may_play(unit: UnitOfWork, caller: Caller, now: float) -> None:
    """Check that the caller may bet, claim or buy."""
    if ban := ban_of(unit, caller.server_id, caller.person.id, now):
        raise Banned(ban.until or 0, ban.reason)
    role_id = server_settings.get(unit, caller.server_id).required_role
    if role_id and role_id not in caller.role_ids:
        raise RoleNeeded(role_id)


def check_established(unit: UnitOfWork, caller: Caller, now: float) -> None:
    """Check that the caller may send a gift or enter an event, which fresh accounts could farm."""
    check_may_play(unit, caller, now)
    settings = server_settings.get(unit, caller.server_id)
    for days, since, too_new in (
        (settings.account_days, caller.created_at, AccountTooNew),
        (settings.member_days, caller.joined_at or now, MemberTooNew),
    ):
        if days and since + days * DAY > now:
            raise too_new(days, since + days * DAY)


def check_other(unit: UnitOfWork, server_id: int, user_id: int, now: float) -> None:
    """Check that the player whom a gift or a challenge is for may have it."""
    if ban_of(unit, server_id, user_id, now):
        raise OtherIsBanned


def check_channel(settings: ServerSettings, caller: Caller) -> None:
    if not settings.allows_channel(caller.channel_id, caller.parent_id):
        raise WrongChannel(settings.channels)


def check_not_on_break(unit: UnitOfWork, user_id: int, now: float) -> None:
    if (until := unit.get(breaks.ref(user_id)) or 0) > now:
        raise OnBreak(until)
