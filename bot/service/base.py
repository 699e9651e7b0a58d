"""What the use cases share: who asks, and the way to the books."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bot.service.clock import Clock
from bot.service.refusals import ServerOnly
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import DIRECT_MESSAGES, House
from domain.errors import Refusal
from domain.table.table import TableKey
from storage import ledger, lookups, privacy
from storage.db.batch import Needs
from storage.db.database import Connection, Database
from storage.db.unit_of_work import Books
from storage.ledger import Kind

T = TypeVar("T")

LONGEST_NAME = 32


class Person(NamedTuple):
    id: int
    name: str
    is_bot: bool = False


class Caller(NamedTuple):
    request_id: int  # each has its effect at most once
    server_id: int
    channel_id: int
    person: Person
    parent_id: int | None = None  # the channel that a thread is in

    def table(self, *, solo: bool) -> TableKey:
        is_own = solo or self.server_id == DIRECT_MESSAGES
        return TableKey(self.server_id, self.channel_id, self.person.id if is_own else 0)

    def check_in_server(self) -> None:
        if self.server_id == DIRECT_MESSAGES:
            raise ServerOnly


@dataclass
class Desk:
    database: Database
    clock: Clock
    new_seed: Callable[[], bytes]

    async def house(self, server_id: int) -> House:
        return await self.database.read(lookups.house, server_id)

    async def _once(
        self,
        caller: Caller,
        change: Callable[[Books], T],
        table: TableKey | None = None,
        *,
        alone: bool = False,
    ) -> T:
        def claimed(books: Books) -> T:
            books.claim(caller.request_id)
            try:
                return change(books)
            except Refusal as refusal:
                refusal.currency = books.house(caller.server_id).currency
                raise

        needs = Needs((caller.server_id,), table, (caller.person.id,), caller.request_id, alone)
        return await self.database.write(claimed, needs)


def open_account(books: Books, server_id: int, person: Person, now: float) -> Account:
    """The person's account, with the name that they have now. There is no sign-up."""
    account = books.find_account(server_id, person.id)
    if account is None:
        house = books.house(server_id)
        account, start = newcomer(books.connection, house, server_id, person.id, now)
        books.add_account(account)
        ledger.adjust(books, account, start, Kind.OPENING, now)
    account.name = one_line(person.name, LONGEST_NAME)
    return account


def newcomer(
    connection: Connection, house: House, server_id: int, user_id: int, now: float
) -> tuple[Account, Chips]:
    """An empty account, and the chips that it opens with. Leaving and coming back gains none."""
    left = privacy.returning(connection, server_id, user_id, now)
    account, kept = left or (Account(server_id, user_id), house.starting_chips)
    return account, min(kept, house.starting_chips)


def one_line(text: str, longest: int) -> str:
    """Without what could break a line, a row or the order of the text around it."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c == "\u200d" else " " for c in text[: longest * 4])
    return " ".join(text.split())[:longest]
