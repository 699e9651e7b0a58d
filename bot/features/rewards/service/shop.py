"""Setting up a server's rewards, and buying a role."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.core import access, server_log
from bot.core.accounts import open_account
from bot.core.amounts import read_fixed_amount
from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.economy.service.economy import Paid
from bot.features.rewards.service.awards import watch_weeks
from bot.features.rewards.service.role_grants import RETRY_SECONDS, pass_title
from bot.ui.i18n import _
from bot.ui.text import role
from domain.economy.amounts import Notation
from domain.economy.rewards import Offer, Rewards, Title
from domain.economy.server_settings import ServerSettings
from storage import ledger, role_grants, server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind
from storage.role_grants import UNDER_WAY, Grant, GrantId, GrantStage


class HasRole(Refused):
    pass


class Wanted(NamedTuple):
    """What a manager asked for in one command."""

    kept_roles: Collection[int]  # Any other role was deleted, or is to be removed.
    titles: Mapping[Title, int]
    role_id: int | None = None
    price: str | None = None
    days: int | None = None
    channel_id: int | None = None
    announce_off: bool = False


class Shop(Service):
    async def set_up(self, caller: Caller, wanted: Wanted) -> ServerSettings:
        def change(unit: UnitOfWork) -> ServerSettings:
            before, now = server_settings.get(unit, server_id), self.clock.now()
            rewards = _changed(before, wanted, caller.notation)
            after = replace(before, rewards=rewards)
            server_log.change_settings(unit, caller, after, now)
            for title in Title:
                if rewards.role_of(title) != before.rewards.role_of(title):
                    holders = unit.read(role_grants.holders, server_id, title)
                    pass_title(unit, server_id, title, [each.user_id for each in holders], now)
            watch_weeks(unit, server_id, now)
            return after

        server_id = caller.server_id
        return await self.database.write(change, caller.scope())

    async def buy(self, caller: Caller, offer: Offer) -> Paid:
        """Take the price, and store that the role is owed. The caller should now try to give it."""

        def change(unit: UnitOfWork) -> Paid:
            settings, now = server_settings.get(unit, caller.server_id), self.clock.now()
            access.check_may_play(unit, caller, now)
            if offer not in settings.rewards.offers:
                raise Refused(
                    _("That offer has changed, so you paid nothing. Type /shop to see today's.")
                )
            grant = unit.get(ref)
            if grant and grant.stage in UNDER_WAY:
                words = _(
                    "I am still giving or taking {role} for you, so you paid nothing this time. "
                    "Look at /shop again in a minute."
                )
                raise Refused(words.format(role=role(role_id)))
            if (grant and grant.stage is GrantStage.HELD) or role_id in caller.role_ids:
                words = _("{role} is yours already, so you paid nothing.")
                raise HasRole(words.format(role=role(role_id)))
            account = open_account(unit, caller.server_id, caller.person, now)
            account.check_funds(offer.price, "role")
            ledger.adjust(unit, account, -offer.price, Kind.PURCHASE, now, str(role_id))
            terms = {"price": offer.price, "season": settings.season, "days": offer.days}
            unit.put(ref, Grant(GrantStage.GIVING, now + RETRY_SECONDS, None, **terms))
            server_log.record(
                unit,
                caller.server_id,
                now,
                Event.PURCHASE,
                caller.person,
                role=role_id,
                amount=offer.price,
            )
            return Paid(settings, account, offer.price)

        role_id = offer.role_id
        ref = role_grants.ref(GrantId(caller.person.id, caller.server_id, role_id))
        return await self.database.write(change, caller.scope(ref))


def _changed(settings: ServerSettings, wanted: Wanted, notation: Notation) -> Rewards:
    rewards = settings.rewards.keeping(wanted.kept_roles)
    if wanted.role_id and wanted.price:
        price = read_fixed_amount(wanted.price, settings.currency, notation)
        rewards = rewards.selling(Offer(wanted.role_id, price, wanted.days or 0))
    elif wanted.role_id or wanted.price or wanted.days:
        raise Refused(_("To sell a role, give both `role` and `price`."))
    for title, role_id in wanted.titles.items():
        rewards = rewards.awarding(title, role_id)
    channel_id = None if wanted.announce_off else wanted.channel_id or rewards.channel_id
    return replace(rewards, channel_id=channel_id)
