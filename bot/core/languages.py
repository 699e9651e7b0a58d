"""The language that a new server starts with."""

from bot.core.casino import Casino
from bot.core.service import Service
from domain.economy.server_settings import DEFAULT_LANGUAGE, PERSONAL, ServerSettings
from storage import accounts, server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope


class Languages(Service):
    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self._checked: set[int] = set()  # This spares each later request a write.

    async def adopt(self, server_id: int, language: str) -> None:
        """Give a server Discord's setting for it, unless it has settings or players already."""
        if (
            language != DEFAULT_LANGUAGE
            and server_id != PERSONAL
            and server_id not in self._checked
        ):
            await self.start(server_id, language)
            self._checked.add(server_id)

    async def start(self, server_id: int, language: str) -> ServerSettings | None:
        """Store and return a server's first settings, if it is new."""

        def change(unit: UnitOfWork) -> ServerSettings | None:
            ref = server_settings.ref(server_id)
            if unit.get(ref) or unit.read(accounts.any_in, server_id):
                return None
            return unit.put(ref, ServerSettings(language=language))

        return await self.database.write(change, Scope((server_id,)))
