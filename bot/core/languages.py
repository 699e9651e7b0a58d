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

        def change(unit: UnitOfWork) -> None:
            ref = server_settings.ref(server_id)
            if not unit.get(ref) and not unit.read(accounts.any_in, server_id):
                unit.put(ref, ServerSettings(language=language))

        if (
            language != DEFAULT_LANGUAGE
            and server_id != PERSONAL
            and server_id not in self._checked
        ):
            await self.database.write(change, Scope((server_id,)))
            self._checked.add(server_id)
