"""What a server's managers do."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.service import refusals
from bot.service.base import Caller, Desk, Person, one_line, open_account
from bot.service.economy import Paid
from bot.service.table_change import Sitting
from domain.chips import Chips
from domain.economy.amounts import read_amount
from domain.economy.server_settings import LARGEST_SETTING, House
from domain.errors import BadAmount
from domain.table.round import Cancelled
from domain.table.table import TableKey
from domain.table.view import RoundView
from storage import balances, leaderboards, ledger, lookups
from storage.db.unit_of_work import Books
from storage.ledger import Kind

LONGEST_CURRENCY = 20
LONGEST_REASON = 200
MOST_CHANNELS = 50

CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}>")

_MAY_BE_ZERO = ("daily", "gift_cap")


class Changed(NamedTuple):
    before: House
    after: House


class Management(Desk):
    async def change(
        self,
        caller: Caller,
        *,
        rules: Iterable[str] = (),
        amounts: Mapping[str, str] | None = None,
        **settings: Any,
    ) -> Changed:
        """`rules` are `name=value`; `amounts` and `settings` are fields of `House`."""

        def edit(house: House) -> House:
            read = {
                name: _read_setting(text, house.currency, zero_is_off=name in _MAY_BE_ZERO)
                for name, text in (amounts or {}).items()
            }
            fields: dict[str, Any] = settings | read
            return replace(house, rules=house.rules.changed(rules), **fields)

        if "currency" in settings:
            settings["currency"] = _currency(settings["currency"])
        return await self._edit(caller, edit)

    async def list_channels(
        self, caller: Caller, add: int | None, remove: int | None, *, clear: bool
    ) -> Changed:
        def edit(house: House) -> House:
            if remove and not clear and remove not in house.channels:
                raise refusals.ChannelNotListed
            kept = [id for id in house.channels if id not in (add, remove) and not clear]
            channels = [*kept, add] if add else kept
            if len(channels) > MOST_CHANNELS:
                raise refusals.TooManyChannels(MOST_CHANNELS)
            return replace(house, channels=tuple(channels))

        return await self._edit(caller, edit)

    async def adjust(
        self, caller: Caller, person: Person, text: str, reason: str, *, take: bool
    ) -> Paid:
        def change(books: Books) -> Paid:
            house, now = books.house(caller.server_id), self.clock.now()
            if person.is_bot and not (take and books.find_account(caller.server_id, person.id)):
                raise refusals.BotsHoldNoChips  # unless an import listed it
            account = open_account(books, caller.server_id, person, now)
            amount = read_amount(text, wallet=account.wallet, currency=house.currency)
            if not amount:
                raise refusals.NothingToMove
            note = one_line(reason, LONGEST_REASON)
            if take:
                ledger.adjust(books, account, -amount, Kind.TAKE, now, note)
            else:
                account.check_room(amount)
                ledger.adjust(books, account, amount, Kind.GRANT, now, note)
            return Paid(house, account, amount)

        return await self._once(caller, change)

    async def close_table(self, caller: Caller, key: TableKey) -> list[RoundView]:
        def change(books: Books) -> list[RoundView]:
            if not books.table(key).round:
                raise refusals.NothingToClose
            return close_tables(self, books, [key])

        return await self._once(caller, change, key)

    async def new_season(self, caller: Caller, ending: int) -> tuple[House, list[RoundView]]:
        """Live stakes go back first, so that the archive counts each chip once."""

        def change(books: Books) -> tuple[House, list[RoundView]]:
            server_id = caller.server_id
            house = books.house(server_id)
            if house.season != ending:
                raise refusals.SeasonAlreadyBegun
            closed = close_tables(
                self, books, lookups.tables_with_stakes(books.written(), server_id)
            )
            house = replace(house, season=ending + 1)
            books.set_house(server_id, house)
            connection = books.written()
            with balances.in_bulk(connection, server_id):
                leaderboards.archive_worths(connection, server_id, ending)
                balances.reset(connection, server_id, house.starting_chips, self.clock.now())
            return house, closed

        return await self._once(caller, change, alone=True)

    async def _edit(self, caller: Caller, edit: Callable[[House], House]) -> Changed:
        def change(books: Books) -> Changed:
            before = books.house(caller.server_id)
            after = edit(before)
            books.set_house(caller.server_id, after)
            return Changed(before, after)

        return await self._once(caller, change)


def close_tables(desk: Desk, books: Books, keys: Iterable[TableKey]) -> list[RoundView]:
    closed = []
    for key in keys:
        sitting = Sitting(books, key, desk.clock.now(), desk.new_seed)
        sitting.table.cancel(Cancelled.CLOSED, sitting.context)
        closed += sitting.close()
    return closed


def _currency(text: str) -> str:
    name = one_line(text, 100)
    if CUSTOM_EMOJI.fullmatch(name) or 0 < len(name) <= LONGEST_CURRENCY:
        return name
    raise refusals.BadCurrency(LONGEST_CURRENCY)


def _read_setting(text: str, currency: str, *, zero_is_off: bool) -> Chips:
    if zero_is_off and text.strip().lower() in ("0", "off"):
        return 0
    try:
        amount = read_amount(text, least=0, currency=currency)
    except BadAmount:
        amount = 0
    if not amount:  # also from a share, since there is no wallet here
        raise refusals.BadSetting(text)
    if amount > LARGEST_SETTING:
        raise refusals.TooLarge(LARGEST_SETTING)
    return amount
