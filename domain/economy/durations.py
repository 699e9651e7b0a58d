"""Lengths of time as people type them: `30m`, `12 hours`, `1d12h`, `2 weeks`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from domain.economy.accounts import DAY, HOUR
from domain.errors import Refusal
from domain.letters import folded

SECONDS = {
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


@dataclass(eq=False)
class BadDuration(Refusal):
    text: str


def read_duration(text: str, own_names: Mapping[str, str] | None = None) -> int:
    """Return seconds. A bare number is refused, since 7 could be minutes or days.

    `own_names` gives a key of `SECONDS` for each name of a unit in the writer's language. English
    names keep their meanings.
    """
    units = {folded(name): unit for name, unit in (own_names or {}).items()} | _ENGLISH
    plain = folded(text)
    parts = _PART.findall(plain)
    if _UNCLEAR.search(text) or _PART.sub("", plain) or any(name not in units for _, name in parts):
        raise BadDuration(text)
    seconds = round(sum(float(number) * SECONDS[units[name]] for number, name in parts))
    if not 60 <= seconds <= _LONGEST:
        raise BadDuration(text)
    return seconds
