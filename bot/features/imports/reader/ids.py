"""Reading Discord's ids, and noticing when a program has rounded them to 15 or 17 digits."""

import re
from collections.abc import Collection
from decimal import Decimal

from bot.core.discord_ids import LARGEST_ID
from bot.features.imports.reader.faults import BadBalanceFile, FileFault

SHORTEST_SNOWFLAKE = 10**16
# An id may be a mention, be quoted so that a spreadsheet keeps it, or have a number format.
_DRESSED = re.compile(
    r"""(?:<@!?|="|['"])?(\d{1,19}|\d{1,3}(?:[,.\s]\d{3}){4,6})(?:[.,]00?)?[>'"]?"""
)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+?\d+", re.IGNORECASE)
# This also finds an id that was rounded, so that it is refused rather than skipped.
LONG_ID = re.compile(r"(?<!\d)\d{17,20}(?!\d)|\d[.,]\d{1,20}[eE]\+?1[6-8]")


def looks_like_id(text: str) -> bool:
    return LONG_ID.fullmatch(text.strip("<@!>='\" ")) is not None


def read_id(text: str, row: int, *, least: int = 1) -> int:
    if text.isdecimal() and len(text) < 20:
        number = int(text)
    elif match := _DRESSED.fullmatch(text.strip("\ufeff\u200b\u200e\u200f")):
        number = int(re.sub(r"\D", "", match[1]))
    else:
        fault = FileFault.ROUNDED_ID if _SCIENTIFIC.fullmatch(text) else FileFault.BAD_ID
        raise BadBalanceFile(fault, row, text)
    if not least <= number <= LARGEST_ID:
        raise BadBalanceFile(FileFault.BAD_ID, row, text)
    return number


def is_zeroed(user_id: int) -> bool:
    """Tell whether only zeros follow the 15 digits that a spreadsheet keeps."""
    return user_id >= SHORTEST_SNOWFLAKE and user_id % 100 == 0 and not str(user_id)[15:].strip("0")


def first_rounded(user_ids: Collection[int]) -> int | None:
    """Return an id that was rounded. A real id can end in zeros, so all are judged together."""
    snowflakes = [user_id for user_id in user_ids if user_id >= SHORTEST_SNOWFLAKE]
    zeroed = list(filter(is_zeroed, snowflakes))
    if len(zeroed) >= 2 and len(zeroed) * 2 > len(snowflakes):
        return zeroed[0]
    if len(snowflakes) >= 5 and all(map(_is_as_javascript_prints, snowflakes)):
        return snowflakes[0]
    return None


def _is_as_javascript_prints(user_id: int) -> bool:
    return Decimal(repr(float(user_id))) == user_id
