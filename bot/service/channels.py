"""Keeping deleted channels off a server's list of allowed channels."""

from collections.abc import Callable
from dataclasses import replace

from bot.service.base import Service
from domain.economy.server_settings import NO_CHANNEL, ServerSettings
from storage import server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope


async def drop_deleted_channels(
    service: Service, server_id: int, exists: Callable[[int], object]
) -> ServerSettings | None:
    """Return the new settings, or None if no allowed channel was deleted."""

    def change(unit: UnitOfWork) -> ServerSettings:
        settings = server_settings.get(unit, server_id)
        kept = tuple(id for id in settings.channels if id not in deleted)
        if settings.channels and not kept:
            kept = (NO_CHANNEL,)
        return unit.put(server_settings.ref(server_id), replace(settings, channels=kept))

    listed = (await service.settings(server_id)).channels
    deleted = {id for id in listed if id != NO_CHANNEL and not exists(id)}
    return await service.database.write(change, Scope((server_id,))) if deleted else None
