"""Setting up a server's rewards, and buying a role."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from bot.core import access, server_log
from bot.core.accounts import open_account
from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.economy.service.economy import Paid
from bot.features.rewards.service.awards import watch_weeks
from bot.features.rewards.service.role_grants import RETRY_SECONDS, move_price, pass_title
from bot.ui.i18n import _
from bot.ui.text import role
from domain.chips import Chips
from domain.economy.rewards import Offer, Rewards, Title
from domain.economy.server_settings import ServerSettings
from domain.errors import Refusal
from storage import role_grants, server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind
from storage.role_grants import UNDER_WAY, Grant, GrantId, GrantStage


@dataclass(eq=False)
class MustConfirm(Refusal):
    """The bot cannot check what a new reward may do in the channels that are hidden from it."""

    settings: ServerSettings  # These are as they would be.
    role_ids: list[int]
    hidden_channels: list[int]

    @property
    def digest(self) -> int:
        return crc32(repr((self.settings.rewards, self.role_ids, self.hidden_channels)).encode())


class Wanted(NamedTuple):
    """What a manager asked for in one command."""

    kept_roles: Collection[int]  # Any other role was deleted, or is to be removed.
    titles: Mapping[Title, int]  # A role of 0 stops a title's award.
    role_id: int | None = None
    price: Chips | None = None
    days: int | None = None
    channel_id: int | None = None  # Zero stops the announcements.


class Shop(Service):
    async def set_up(
        self,
        caller: Caller,
        wanted: Wanted,
        hidden_channels: Collection[int] = (),
        confirmed: int | None = None,
    ) -> ServerSettings:
        """`confirmed` is the digest of the question that the manager has answered, if any."""
        server_id = caller.server_id

        def change(unit: UnitOfWork) -> ServerSettings:
            before = server_settings.get(unit, server_id)
            rewards = _changed(before.rewards, wanted)
            after = replace(before, rewards=rewards)
            new_roles = [id for id in rewards.role_ids if id not in before.rewards.role_ids]
            question = MustConfirm(after, new_roles, sorted(hidden_channels))
            if new_roles and hidden_channels and question.digest != confirmed:
                raise question
            server_log.change_settings(unit, caller, after)
            for title in Title:
                if rewards.role_of(title) != before.rewards.role_of(title):
                    holders = unit.read(role_grants.holders, server_id, title)
                    pass_title(unit, server_id, title, [each.user_id for each in holders])
            watch_weeks(unit, server_id)
            return after

        return await self.database.write(change, caller.scope())

    async def buy(self, caller: Caller, offer: Offer) -> Paid:
        """Hold the price, and store that the role is owed. The caller should now try to give it."""
        server_id, role_id, price = caller.server_id, offer.role_id, offer.price
        grant_id = GrantId(caller.person.id, server_id, role_id)
        ref = role_grants.ref(grant_id)

        def change(unit: UnitOfWork) -> Paid:
            settings = server_settings.get(unit, server_id)
            access.check_may_play(unit, caller)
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
                raise Refused(words.format(role=role(role_id)))
            account = open_account(unit, server_id, caller.person)
            account.check_funds(price, "role")
            grant = Grant(GrantStage.GIVING, unit.now + RETRY_SECONDS, price=price, days=offer.days)
            move_price(unit, grant_id, unit.put(ref, grant), Kind.PURCHASE_HOLD)
            server_log.record_action(unit, caller, Event.PURCHASE, role=role_id, amount=price)
            return Paid(settings, account, price)

        return await self.database.write(change, caller.scope(ref))


def _changed(before: Rewards, wanted: Wanted) -> Rewards:
    replaced = {id for title, id in before.titles if wanted.titles.get(title, id) != id}
    rewards = before.keeping({id for id in wanted.kept_roles if id not in replaced})
    if wanted.role_id or wanted.price or wanted.days is not None:
        rewards = rewards.selling(_offer(rewards, wanted))
    for title, role_id in wanted.titles.items():
        if role_id:
            rewards = rewards.awarding(title, role_id)
    if wanted.channel_id is None:
        return rewards
    return replace(rewards, channel_id=wanted.channel_id or None)


def _offer(rewards: Rewards, wanted: Wanted) -> Offer:
    """A role that is on sale keeps the terms that the manager left out."""
    if wanted.role_id:
        old = rewards.offer_of(wanted.role_id) or Offer(wanted.role_id, price=0)
        if price := wanted.price or old.price:
            return Offer(old.role_id, price, old.days if wanted.days is None else wanted.days)
    raise Refused(_("To sell a role, give both `role` and `price`."))
