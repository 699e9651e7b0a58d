"""What the use cases share: who asks, and the way to the books."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bot.service.clock import Clock
from bot.service.refusals import ServerOnly
from domain.economy.server_settings import PERSONAL, ServerSettings
from domain.table.table import TableId
from storage import lookups
from storage.db.batch import Scope
from storage.db.database import Database
from storage.db.unit_of_work import UnitOfWork

T = TypeVar("T")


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

    def table(self, *, solo: bool) -> TableId:
        is_own = solo or self.server_id == PERSONAL
        return TableId(self.server_id, self.channel_id, self.person.id if is_own else 0)

    def check_in_server(self) -> None:
        if self.server_id == PERSONAL:
            raise ServerOnly


@dataclass
class Service:
    database: Database
    clock: Clock
    new_seed: Callable[[], bytes]

    async def settings(self, server_id: int) -> ServerSettings:
        return await self.database.read(lookups.settings, server_id)

    async def _once(
        self,
        caller: Caller,
        change: Callable[[UnitOfWork], T],
        table: TableId | None = None,
        *,
        exclusive: bool = False,
    ) -> T:
        def claimed(unit: UnitOfWork) -> T:
            unit.claim(caller.request_id)
            return change(unit)

        scope = Scope((caller.server_id,), table, (caller.person.id,), caller.request_id, exclusive)
        return await self.database.write(claimed, scope)
