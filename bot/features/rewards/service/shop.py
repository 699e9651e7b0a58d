"""Buying a role, and the question that a new reward may raise."""

from dataclasses import dataclass
from zlib import crc32

from bot.core import access, server_log
from bot.core.accounts import open_account
from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.economy.service.economy import Paid
from bot.features.rewards.service.role_grants import RETRY_SECONDS, move_price
from bot.ui.i18n import _
from bot.ui.text import role
from domain.economy.rewards import Offer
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


class Shop(Service):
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
