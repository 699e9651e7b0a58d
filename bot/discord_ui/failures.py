"""What Discord's errors mean for us."""

import aiohttp
import discord

# A call to Discord can raise these through no fault of the caller's.
CALL_FAILED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

ALREADY_ANSWERED = 40060
MESSAGE_GONE = 10008
INVALID_FORM = 50035
_CHANNEL_CLOSED = (10003, 50083, 160005)  # The channel is deleted, archived or locked.
_UPLOAD_REFUSED = (40005, 50013, 50045, 50046, 200000, 400001)


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_channel_closed(error: BaseException) -> bool:
    return code_of(error) in _CHANNEL_CLOSED


def is_transient(error: BaseException) -> bool:
    """Return whether the same call could work in a moment."""
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


def is_upload_refused(error: discord.HTTPException) -> bool:
    return error.code in _UPLOAD_REFUSED or error.status == 413
