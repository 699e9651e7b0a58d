"""Chips that move away from the tables."""

from typing import NamedTuple

from bot.service import refusals
from bot.service.base import Caller, Desk, Person, newcomer, open_account
from domain.chips import Chips
from domain.economy.accounts import Account, daily_amount
from domain.economy.amounts import read_amount
from domain.economy.server_settings import House
from storage import ledger, lookups
from storage.db.database import Connection
from storage.db.unit_of_work import Books
from storage.ledger import Kind


class Balance(NamedTuple):
    house: House
    account: Account | None  # None before the first bet
    wallet: Chips  # or what the account would open with


class Paid(NamedTuple):
    house: House
    account: Account
    amount: Chips

    @property
    def next_daily(self) -> Chips:
        return daily_amount(self.house, self.account.daily_streak + 1)


class Bank(Desk):
    async def balance(self, server_id: int, user_id: int) -> Balance:
        def read(connection: Connection) -> Balance:
            house = lookups.house(connection, server_id)
            if account := lookups.account(connection, server_id, user_id):
                return Balance(house, account, account.wallet)
            _, start = newcomer(connection, house, server_id, user_id, self.clock.now())
            return Balance(house, None, start)

        return await self.database.read(read)

    async def daily(self, caller: Caller) -> Paid:
        return await self._claim(caller, Kind.DAILY)

    async def top_up(self, caller: Caller) -> Paid:
        return await self._claim(caller, Kind.TOP_UP)

    async def give(self, caller: Caller, to: Person, text: str) -> Paid:
        def change(books: Books) -> Paid:
            house, now = books.house(caller.server_id), self.clock.now()
            if not house.gift_cap:
                raise refusals.GiftsAreOff
            sender = open_account(books, caller.server_id, caller.person, now)
            amount = read_amount(text, wallet=sender.wallet, currency=house.currency)
            sender.check_funds(amount, "gift")
            if not amount:
                raise refusals.NothingToMove
            receiver = open_account(books, caller.server_id, to, now)
            receiver.receive_gift(amount, house, now)
            sender.gift_sent_at = now
            ledger.adjust(books, sender, -amount, Kind.GIFT, now)
            ledger.adjust(books, receiver, amount, Kind.GIFT, now)
            return Paid(house, sender, amount)

        caller.check_in_server()
        if to.id == caller.person.id:
            raise refusals.GiftToSelf
        if to.is_bot:
            raise refusals.BotsHoldNoChips
        return await self._once(caller, change)

    async def _claim(self, caller: Caller, kind: Kind) -> Paid:
        def change(books: Books) -> Paid:
            house, now = books.house(caller.server_id), self.clock.now()
            account = open_account(books, caller.server_id, caller.person, now)
            claim = account.claim_daily if kind is Kind.DAILY else account.claim_top_up
            amount = claim(house, now)
            account.check_room(amount)
            ledger.adjust(books, account, amount, kind, now)
            return Paid(house, account, amount)

        return await self._once(caller, change)
