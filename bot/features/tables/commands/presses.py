"""What is done around each press on a table."""

from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager
from typing import Any

from bot.discord_ui.request import Request
from bot.discord_ui.taps import Tap
from bot.features.tables.commands.messages import TableMessages
from bot.features.tables.service.tables import Tables
from domain.errors import Refusal
from storage.db.writer import Repeated
from storage.tables import DamagedTable, TableId


def guarded(request: Request) -> AbstractContextManager[Tap]:
    data: Any = request.interaction.data
    return request.app.taps.guarding(request.caller.person.id, data["custom_id"])


@asynccontextmanager
async def redrawing_if_stale(
    request: Request, table_id: TableId, round_id: int | None = None
) -> AsyncIterator[None]:
    """An edit may have failed. Without a redraw, a refused player would be stuck on old cards."""
    try:
        yield
    except (Repeated, DamagedTable):
        raise
    except Refusal:
        was_redrawn = await redraw_if_stale(request, table_id, round_id)
        # After a restart, a crowd of entrants' follow-ups would meet a rate limit.
        if not (was_redrawn and table_id.tournament_id):
            raise


async def redraw_if_stale(request: Request, table_id: TableId, round_id: int | None) -> bool:
    latest = await request.casino[Tables].look(table_id, round_id, request.reply.pressed_id)
    if latest is None or latest.version == request.shown_version:
        return False
    await request.app[TableMessages].update(latest, request.reply)
    return True
