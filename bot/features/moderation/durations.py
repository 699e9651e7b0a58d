"""Lengths of time as people type them: `30m`, `12 hours`, `1d12h`, `2 weeks`."""

import re
from functools import cache
from itertools import product
from typing import Literal

from babel.units import format_unit

from bot.core.refusal import Refused
from bot.locales import Language
from bot.ui.i18n import _, current_language
from bot.ui.text import excerpt
from domain.economy.accounts import DAY, HOUR
from domain.letters import folded

_SECONDS = {
    "minute": 60,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_ENGLISH = {
    name: unit
    for unit, short in {
        "minute": "m min mins",
        "hour": "h hr hrs",
        "day": "d",
        "week": "w wk wks",
        "month": "mo",
        "year": "y yr yrs",
    }.items()
    for name in (unit, f"{unit}s", *short.split())
}
_PART = re.compile(r"(\d{1,6}(?:\.\d{1,2})?) ?([^\W\d]+)\.?,? ?(?:and )?")
# Each of these is a minute to some people, and a month to others. `м` is the Cyrillic letter.
_UNCLEAR = re.compile(r"\d\s*(M|m\.|mm|м|М)(?![^\W\d])")
_LONGEST = 10 * 365 * DAY
_FOR_GOOD = ("", "forever", "for good", "permanent", "permanently", "perm")
_LENGTHS: tuple[Literal["long", "short", "narrow"], ...] = ("long", "short", "narrow")


def read_duration(text: str) -> int | None:
    """Return seconds, or None for no end. A bare 7 is refused, as it could be minutes or days."""
    units, plain = _units_of(current_language()), folded(text)
    if plain in _FOR_GOOD:
        return None
    parts = _PART.findall(plain)
    if all(name in units for _number, name in parts) and not _PART.sub("", plain):
        seconds = round(sum(float(number) * _SECONDS[units[name]] for number, name in parts))
        if 60 <= seconds <= _LONGEST and not _UNCLEAR.search(text):
            return seconds
    words = _(
        "I can't use {typed} as a length of time. Try 30min, 12h, 7d, 2w or 1mo, from a "
        "minute up to ten years. Leave it out for no end."
    )
    raise Refused(words.format(typed=excerpt(text)))


@cache
def _units_of(language: Language) -> dict[str, str]:
    """English names keep their meanings. Between them, the counts take each plural form."""
    own = {
        folded(name): unit
        for unit, count, length in product(_SECONDS, (1, 2, 5), _LENGTHS)
        for name in re.findall(
            r"[^\W\d]+", format_unit(count, f"duration-{unit}", length, locale=language.locale)
        )
    }
    return own | _ENGLISH
