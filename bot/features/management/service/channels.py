"""Keeping deleted channels off a server's list of allowed channels."""

from collections.abc import Callable
from dataclasses import replace

from bot.core import server_log
from bot.core.server_log import Event
from bot.core.service import Service
from domain.economy.server_settings import NO_CHANNEL
from storage import server_settings
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope


async def drop_deleted_channels(
    service: Service, server_id: int, exists: Callable[[int], object]
) -> None:
    def change(unit: UnitOfWork) -> None:
        settings = server_settings.get(unit, server_id)
        kept = tuple(id for id in settings.channels if id not in deleted)
        if settings.channels and not kept:
            kept = (NO_CHANNEL,)
        settings = unit.put(server_settings.ref(server_id), replace(settings, channels=kept))
        after = server_settings.dump_settings(settings)
        server_log.record(unit, server_id, service.clock.now(), Event.CHANNEL_DELETED, after=after)

    listed = (await service.casino.settings(server_id)).channels
    deleted = {id for id in listed if id != NO_CHANNEL and not exists(id)}
    if deleted:
        await service.database.write(change, Scope((server_id,)))
