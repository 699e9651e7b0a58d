"""Connecting to Discord, and saying why when that fails."""

import logging
import ssl

import aiohttp
import discord

from bot.core.clock import Clock
from bot.discord_ui import undocumented
from bot.discord_ui.developer_portal import PORTAL
from bot.discord_ui.failures import CALL_FAILED
from bot.settings import BadSettings

log = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 60
_BAN_SECONDS = 3600
_SPARE_SESSIONS = 50  # These are left for reconnecting.
_BAD_TOKEN = 4004
_BAD_SHARDS = (4010, 4011)
_BLOCKED = 40333
_OUT_OF_DATE = (9, 10)  # OpenSSL gives these to a certificate that is not yet or no longer valid.
_NEW_TOKEN = (
    f"Discord refused the token. At {PORTAL}, open Bot, press Reset Token, and put the new one in "
    "DISCORD_TOKEN."
)


class Unreachable(Exception):
    """The connection ended in a way that a restart may mend."""


async def connect(client: discord.AutoShardedClient, token: str, clock: Clock) -> None:
    """Stay connected until the client is closed. A failure that time can mend is waited out."""
    pause = 1
    while True:
        try:
            if not client.application:
                await undocumented.close_session(client)
                await client.login(token)
            await _wait_for_sessions(client, clock)
            return await client.connect()
        except discord.LoginFailure:
            raise BadSettings(_NEW_TOKEN) from None
        except discord.ConnectionClosed as closed:
            if closed.code in _BAD_SHARDS:
                raise BadSettings("Discord refused these shards. Raise SHARD_COUNT.") from None
            if closed.code == _BAD_TOKEN:
                raise BadSettings(_NEW_TOKEN) from None
            raise Unreachable(f"Discord closed the connection with code {closed.code}.") from None
        except (*CALL_FAILED, discord.GatewayNotFound) as error:
            if client.is_closed():
                raise Unreachable(f"The connection to Discord failed: {error}.") from None
            cause = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
            advice, seconds = _diagnose(cause or error, pause)
            log.warning("%s The next try is in %d s.", advice, seconds)
            await clock.sleep(seconds)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


async def _wait_for_sessions(client: discord.AutoShardedClient, clock: Clock) -> None:
    """Discord resets a token that opens too many sessions in a day, as a crash loop would."""
    advised_shards, sessions_left, seconds = await undocumented.gateway_limits(client)
    needed = len(client.shard_ids or range(client.shard_count or advised_shards))
    if sessions_left < needed + _SPARE_SESSIONS:
        log.warning(
            "The bot has connected so often today that Discord would soon reset its token. Look "
            "for the reason earlier in the log. The next try is in %d s.",
            seconds,
        )
        await clock.sleep(seconds)


def _diagnose(error: BaseException, pause: float) -> tuple[str, float]:
    """Return what to tell the host, and how long to wait. Raise if waiting cannot help."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        fault = error.certificate_error
        if isinstance(fault, ssl.SSLCertVerificationError) and fault.verify_code in _OUT_OF_DATE:
            return "Discord's certificate seems out of date. Check this machine's clock.", pause
        raise BadSettings(
            "Python cannot check Discord's certificate. On macOS, run Install Certificates.command "
            "in Python's folder under Applications. On Linux, install the ca-certificates package. "
            "Behind a proxy that inspects traffic, name its certificate in SSL_CERT_FILE."
        ) from None
    if not isinstance(error, discord.HTTPException):
        return f"Cannot reach Discord: {str(error) or 'no answer'}. Check the network.", pause
    if error.status == 401:
        raise BadSettings(_NEW_TOKEN) from None
    # Cloudflare's refusals have none of Discord's own codes. Each further request extends a ban.
    if error.status == 429 or (error.status == 403 and error.code in (0, _BLOCKED)):
        return (
            "Cloudflare, which guards Discord, has banned this machine's address for now. On a "
            "shared host, another customer's bot may be the cause. Do not restart the bot: it "
            "waits by itself. If this keeps happening, ask your host for another address.",
            _BAN_SECONDS,
        )
    return f"Discord answered with error {error.status}. See https://discordstatus.com.", pause
