"""Running the bot until it is told to stop."""

import logging
from contextlib import AsyncExitStack, suppress

from bot.app import BlackjackBot
from bot.core.casino import Casino
from bot.core.clock import DiscordClock
from bot.core.memory import tune_allocator, tune_garbage_collection
from bot.discord_ui import undocumented
from bot.discord_ui.connection import connect
from bot.hosting.daily_backup import DailyBackup
from bot.hosting.opening import open_casino
from bot.hosting.service import Hosting
from bot.hosting.signals import until_stopped
from bot.settings import BadSettings, Settings
from storage.db.errors import DatabaseProblem

log = logging.getLogger(__name__)


async def run_bot(settings: Settings, token: str) -> None:
    tune_allocator()
    undocumented.hide_voice_warnings()
    await until_stopped(_run(settings, token))
    log.info("Stopped. Each hand in play goes on at the next start.")


async def _run(settings: Settings, token: str) -> None:
    async with AsyncExitStack() as stack:
        clock = DiscordClock()
        casino = await stack.enter_async_context(
            open_casino(settings.database_url, for_bot=True, clock=clock)
        )
        await _report_database(casino)
        # Doing this at each start and stop exposes a hand-made copy that is put back in its place.
        await casino[Hosting].renew_identity()
        stack.push_async_callback(_renew_if_possible, casino)
        bot = BlackjackBot(
            casino,
            contact=settings.contact,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        await stack.enter_async_context(bot)
        if settings.metrics_port:
            from bot.hosting.monitor import monitor

            host, port = settings.metrics_host, settings.metrics_port
            try:
                await stack.enter_async_context(monitor(bot, host, port))
            except OSError as error:
                raise BadSettings(
                    f"Cannot listen on {host}:{port} ({error.strerror}). Change METRICS_PORT."
                ) from None
        if settings.backup_folder != "off" and bot.app.shards.has_first:
            daily = DailyBackup(casino, settings.database_url, settings.backup_folder)
            bot.app.loops.append(daily.run)
        tune_garbage_collection()
        await connect(bot, token, clock)


async def _report_database(casino: Casino) -> None:
    place = casino.database.place
    if casino.database.is_new:
        log.warning(
            "CREATED A NEW, EMPTY CASINO at %s. If you expected your players, stop the bot and "
            "check DATABASE_URL.",
            place,
        )
    else:
        log.info("Database: %s (players: %d)", place, await casino[Hosting].count_players())


async def _renew_if_possible(casino: Casino) -> None:
    with suppress(DatabaseProblem):
        await casino[Hosting].renew_identity()
