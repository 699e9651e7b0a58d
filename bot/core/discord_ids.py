"""Discord's ids, each of which holds the time at which it was made."""

import secrets

LARGEST_ID = 2**63 - 1  # No larger number fits in a column of the database.

_EPOCH = 1_420_070_400  # An id counts the milliseconds since the start of 2015.
_LOW_BITS = 22  # These tell apart the ids of one millisecond.


def created_at(discord_id: int) -> float:
    return _EPOCH + (discord_id >> _LOW_BITS) / 1000


def new_id(now: float) -> int:
    """Make an id that sorts among Discord's own by its time."""
    milliseconds = int(now * 1000) - _EPOCH * 1000
    return max(milliseconds, 1) << _LOW_BITS | secrets.randbits(_LOW_BITS)
