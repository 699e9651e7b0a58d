"""The time of a booking, as a manager types it: `20:00`, `Friday 8pm` or `2027-01-08 20:00`."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from bot.core.refusal import Refused
from bot.locales import ENGLISH, language_of
from bot.ui.i18n import _, current_language
from bot.ui.text import excerpt, time_zone
from domain.economy.server_settings import ServerSettings
from domain.letters import folded

# Discord may send a suggestion's label in place of its value, so all after this is passed over.
NOTE = " · "

_FURTHEST = timedelta(days=366)
_START = re.compile(
    r"(?:(?P<date>\d{4}-\d\d-\d\d)|(?P<day>[^\W\d][^\d\s.,]+))?[\s.,]*"
    r"(?:(?:at|um|as?|a las?|в) )?"
    r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d))? ?(?P<unit>am|pm|h|uhr)?"
)


def read_start(typed: str, settings: ServerSettings, now: float) -> float:
    """Return the next such time in the server's zone. This very minute still counts."""
    present = datetime.fromtimestamp(now // 60 * 60, settings.timezone)
    try:
        start = _read(folded(typed.partition(NOTE)[0]), settings, present)
    except ValueError:
        words = _("I can't read {typed} as a time. Try 20:00, Friday 8pm or {date} 20:00.")
        tomorrow = present.date() + timedelta(days=1)
        raise Refused(words.format(typed=excerpt(typed), date=tomorrow)) from None
    if not present <= start <= present + _FURTHEST:
        words = _("Pick a time within the next year. It is now {now} ({zone}).")
        raise Refused(words.format(now=as_typed(present), zone=time_zone(settings)))
    return start.timestamp()


def starts_like(typed: str, settings: ServerSettings, now: float) -> list[float]:
    """Return the time that was typed, or else those that it may be on its way to."""
    with suppress(Refused):
        return [read_start(typed, settings, now)]
    found = set()
    for ending in (" 20:00", "Friday 20:00", "pm", ":00", "00", "0", "m"):
        with suppress(Refused):
            found.add(read_start(typed + ending, settings, now))
    return sorted(found)


def as_typed(start: datetime) -> str:
    return f"{start:%Y-%m-%d %H:%M}"


def _read(text: str, settings: ServerSettings, present: datetime) -> datetime:
    if not (match := _START.fullmatch(text)):
        raise ValueError(text)
    day = date.fromisoformat(match["date"]) if match["date"] else present.date()
    start = datetime.combine(day, _time_of_day(match), settings.timezone)
    if match["date"]:
        return start
    if match["day"]:
        start += timedelta(days=(_weekday(match["day"], settings) - day.weekday()) % 7)
    return start if start >= present else start + timedelta(days=7 if match["day"] else 1)


def _time_of_day(match: re.Match[str]) -> time:
    hour, minute, unit = int(match["hour"]), int(match["minute"] or 0), match["unit"]
    if unit in ("am", "pm") and 1 <= hour <= 12:
        return time(hour % 12 + (12 if unit == "pm" else 0), minute)
    # A bare 8 could be the morning or the evening.
    if unit in ("am", "pm") or not (unit or match["minute"] or hour > 12):
        raise ValueError(hour)
    return time(hour, minute)


def _weekday(word: str, settings: ServerSettings) -> int:
    """Languages share short names, so the manager's own comes first."""
    for language in (current_language(), language_of(settings.language), ENGLISH):
        names = language.locale.days["format"]
        days = [
            day
            for day in range(7)
            if folded(names["wide"][day]).startswith(word)
            or folded(names["abbreviated"][day]) == word
        ]
        if len(days) == 1:
            return days[0]
    raise ValueError(word)
