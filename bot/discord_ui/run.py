"""Running the bot until it is told to stop."""

import gc
import logging
from contextlib import AsyncExitStack

import discord

from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.connection import connect, set_by_first_response
from bot.discord_ui.signals import until_stopped
from bot.service.casino import open_casino
from bot.service.clock import DiscordClock
from bot.settings import BadSettings, Settings

log = logging.getLogger(__name__)


async def run_bot(settings: Settings, token: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    await until_stopped(_run(settings, token))
    log.info("Stopped. Each hand in play goes on at the next start.")


async def _run(settings: Settings, token: str) -> None:
    async with AsyncExitStack() as stack:
        clock = DiscordClock()
        casino = await stack.enter_async_context(
            open_casino(settings.database_url, for_bot=True, clock=clock)
        )
        log.info("Database: %s", casino.database.place)
        bot = BlackjackBot(
            casino,
            contact=settings.contact,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        set_by_first_response(clock, bot)
        await stack.enter_async_context(bot)
        if settings.metrics_port:
            from bot.discord_ui.monitor import monitor

            host, port = settings.metrics_host, settings.metrics_port
            try:
                await stack.enter_async_context(monitor(bot, host, port))
            except OSError as error:
                raise BadSettings(
                    f"Cannot listen on {host}:{port} ({error.strerror}). Change METRICS_PORT."
                ) from None
        _tune_garbage_collection()
        await connect(bot, token, clock)


def _tune_garbage_collection() -> None:
    """Exclude start-up objects from collection, and collect less often while presses are served."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)
