"""Chips that move away from the tables."""

from typing import NamedTuple

from bot.core import access, server_log
from bot.core.accounts import newcomer, open_account
from bot.core.amounts import read_out_of
from bot.core.caller import Caller, Person
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.leaderboards.service import Leaderboards
from bot.features.training.service.challenge import Challenges
from bot.ui.i18n import _
from domain.chips import Chips
from domain.economy.accounts import Account, daily_amount
from domain.economy.server_settings import PERSONAL, ServerSettings
from storage import accounts, bans, breaks, holds, ledger, server_settings, tournaments
from storage.bans import Ban
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind


class Balance(NamedTuple):
    settings: ServerSettings
    account: Account | None  # There is none before the first bet.
    wallet: Chips  # Without an account, this is what one would open with.
    ban: Ban | None


class Home(NamedTuple):
    balance: Balance
    held: Chips  # This much of the stake is on no table.
    rank: int | None
    break_ends: float | None
    challenge_is_ready: bool
    tournament_id: int | None  # This tournament is on.


class Paid(NamedTuple):
    settings: ServerSettings
    account: Account
    amount: Chips
    bonus: Chips = 0  # This much of a daily payout is for a role.

    @property
    def next_daily(self) -> Chips:
        return daily_amount(self.settings, self.account.daily_streak + 1) + self.bonus


class Economy(Service):
    async def balance(self, server_id: int, user_id: int) -> Balance:
        def read(connection: Connection) -> Balance:
            settings = server_settings.read(connection, server_id)
            ban = bans.in_force(connection, server_id, user_id, self.clock.now())
            if account := accounts.ref(server_id, user_id).read(connection):
                return Balance(settings, account, account.wallet, ban)
            start = newcomer(connection, settings, server_id, user_id, self.clock.now()).chips
            return Balance(settings, None, start, ban)

        return await self.database.read(read)

    async def home(self, caller: Caller) -> Home:
        server_id, user_id = caller.server_id, caller.person.id
        balance, held, rank = await self.balance(server_id, user_id), 0, None
        if account := balance.account:
            held = await self.database.read(holds.held_of, account)
            boards = self.casino[Leaderboards]
            await boards.refresh_name(caller, account.name)
            if server_id != PERSONAL:
                rank = await boards.rank(server_id, user_id, balance.settings.season)
        has_challenge = await self.casino[Challenges].is_ready(user_id)
        tournament = await self.database.read(tournaments.current, server_id)
        on_now = tournament.id if tournament and tournament.is_on else None
        return Home(balance, held, rank, await self.break_ends(user_id), has_challenge, on_now)

    async def break_ends(self, user_id: int) -> float | None:
        """Return when the person's break from betting ends, or None if they are not on one."""
        until = await self.database.read(breaks.ref(user_id).read)
        return until if until and until > self.clock.now() else None

    async def daily(self, caller: Caller) -> Paid:
        return await self._claim(caller, Kind.DAILY)

    async def top_up(self, caller: Caller) -> Paid:
        return await self._claim(caller, Kind.TOP_UP)

    async def give(self, caller: Caller, to: Person, text: str) -> Paid:
        caller.check_in_server()
        if to.id == caller.person.id:
            raise Refused(_("You can't give to yourself. Pick another player."))
        to.check_is_human()

        def change(unit: UnitOfWork) -> Paid:
            settings = server_settings.get(unit, caller.server_id)
            if not settings.gift_cap:
                raise Refused(_("This server has turned gifts off."))
            access.check_established(unit, caller)
            access.check_other(unit, caller.server_id, to.id)
            sender = open_account(unit, caller.server_id, caller.person)
            amount = read_out_of(sender.wallet, text, settings, caller.notation)
            sender.check_funds(amount, "gift")
            if not amount:
                raise Refused(_("That share of the wallet comes to less than 1, so nothing moved."))
            receiver = open_account(unit, caller.server_id, to)
            receiver.receive_gift(amount, settings, unit.now)
            sender.gift_sent_at = unit.now
            ledger.transfer(unit, sender, -amount, Kind.GIFT, other_id=to.id)
            ledger.transfer(unit, receiver, amount, Kind.GIFT, other_id=sender.user_id)
            server_log.record_action(unit, caller, Event.GIFT, to, amount=amount)
            return Paid(settings, sender, amount)

        return await self.database.write(change, caller.scope())

    async def _claim(self, caller: Caller, kind: Kind) -> Paid:
        def change(unit: UnitOfWork) -> Paid:
            settings = server_settings.get(unit, caller.server_id)
            access.check_may_play(unit, caller)
            account = open_account(unit, caller.server_id, caller.person)
            claim = account.claim_daily if kind is Kind.DAILY else account.claim_top_up
            bonus = settings.bonus_of(caller.role_ids) if kind is Kind.DAILY else 0
            amount = claim(settings, unit.now) + bonus
            account.check_room(amount)
            ledger.transfer(unit, account, amount, kind)
            if kind is Kind.TOP_UP:
                server_log.record_action(unit, caller, Event.TOP_UP, amount=amount)
            return Paid(settings, account, amount, bonus)

        return await self.database.write(change, caller.scope())
