"""Lengths of time as people type them: `30m`, `12 hours`, `1d12h`, `2 weeks`."""

import re
from dataclasses import dataclass

from domain.economy.accounts import DAY, HOUR
from domain.errors import Refusal

_UNITS = {
    name: seconds
    for names, seconds in {
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": 7 * DAY,
        "mo month months": 30 * DAY,
        "y yr yrs year years": 365 * DAY,
    }.items()
    for name in names.split()
}
_PART = re.compile(r"(\d{1,6}(?:\.\d{1,2})?) ?([a-z]+),? ?(?:and )?")
_LONGEST = 10 * 365 * DAY


@dataclass(eq=False)
class BadDuration(Refusal):
    text: str


def read_duration(text: str) -> int:
    """Return seconds. A bare number is refused, since 7 could be minutes or days."""
    plain = " ".join(text.lower().split())
    parts = _PART.findall(plain)
    if _PART.sub("", plain) or any(unit not in _UNITS for _, unit in parts):
        raise BadDuration(text)
    seconds = round(sum(float(number) * _UNITS[unit] for number, unit in parts))
    if not 60 <= seconds <= _LONGEST:
        raise BadDuration(text)
    return seconds
