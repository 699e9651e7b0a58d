"""A player's recent rounds."""

from typing import NamedTuple

from bot.core.caller import Caller
from bot.core.service import Service
from domain.economy.server_settings import ServerSettings
from domain.stats.history import PlayedSeat
from storage import history, server_settings, tips
from storage.db.database import Connection

HISTORY_PAGE = 5


class HistoryPage(NamedTuple):
    settings: ServerSettings
    page: int
    seats: list[PlayedSeat]
    has_more: bool
    tips_are_off: bool = False


class History(Service):
    async def page(self, caller: Caller, page: int = 0) -> HistoryPage:
        def read(connection: Connection) -> HistoryPage:
            seats = history.recent_seats(
                connection,
                caller.server_id,
                caller.person.id,
                skip=page * HISTORY_PAGE,
                limit=HISTORY_PAGE + 1,
            )
            settings = server_settings.read(connection, caller.server_id)
            has_more = len(seats) > HISTORY_PAGE
            tips_are_off = bool(tips.are_off_ref(caller.person.id).read(connection))
            return HistoryPage(settings, page, seats[:HISTORY_PAGE], has_more, tips_are_off)

        return await self.database.read(read)
