"""Running the bot until it is told to stop."""

import gc
import logging
from contextlib import AsyncExitStack

import discord

from bot.discord_ui.client import BlackjackBot
from bot.discord_ui.messages.failures import CALL_FAILED
from bot.discord_ui.signals import until_stopped
from bot.service.casino import open_casino
from bot.settings import BadSettings, Settings

log = logging.getLogger(__name__)

_BAD_SHARDS = (4010, 4011)
_NEW_TOKEN = (
    "Discord refused the token. At https://discord.com/developers/applications, open Bot, press "
    "Reset Token, and put the new one in DISCORD_TOKEN."
)


class Unreachable(Exception):
    pass


async def run_bot(settings: Settings, token: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    await until_stopped(_run(settings, token))
    log.info("Stopped. Each hand in play goes on at the next start.")


async def _run(settings: Settings, token: str) -> None:
    async with AsyncExitStack() as stack:
        casino = await stack.enter_async_context(open_casino(settings.database_url, for_bot=True))
        log.info("Database: %s", casino.database.place)
        bot = BlackjackBot(
            casino,
            contact=settings.contact,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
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
        _calm_the_collector()
        await _connect(bot, token)


def _calm_the_collector() -> None:
    """Or a busy bot keeps scanning its modules, and the presses that are under way."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)


async def _connect(bot: BlackjackBot, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise BadSettings(_NEW_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _BAD_SHARDS:
            raise BadSettings("Discord refused these shards. Raise SHARD_COUNT.") from None
        if closed.code == 4004:
            raise BadSettings(_NEW_TOKEN) from None
        raise Unreachable(f"Discord closed the connection with code {closed.code}.") from None
    except (*CALL_FAILED, discord.GatewayNotFound) as error:
        raise Unreachable(f"Cannot reach Discord: {error}. Check the network.") from None
