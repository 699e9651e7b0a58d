"""Finding the time zone that a manager means."""

from datetime import UTC, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.core.refusal import Refused
from bot.features.management.settings.kinds import Kind
from bot.ui.i18n import _
from bot.ui.text import excerpt, time_zone
from domain.economy.server_settings import ServerSettings
from domain.letters import folded


class TimeZone(Kind[tzinfo]):
    def read(self, text: str, currency: str) -> tzinfo:
        """Read `America/New_York`, or its city alone, whatever the case and the accents."""
        typed = _folded(text)
        if typed == "utc":
            return UTC
        found = [name for name in _names() if f"/{_folded(name)}".endswith(f"/{typed}")]
        if not found:
            words = _(
                "I know no time zone called {typed}. Type a large city near you, such as New York "
                "or Berlin, and pick it from the list."
            )
            raise Refused(words.format(typed=excerpt(text)))
        return ZoneInfo(min(found, key=len))

    def show(self, value: tzinfo, settings: ServerSettings) -> str:
        return time_zone(settings)


def time_zones_like(text: str) -> list[str]:
    typed = _folded(text)
    return [name for name in ("UTC", *_names()) if typed in _folded(name)]


def _folded(name: str) -> str:
    return folded(name).replace(" ", "_")


@cache
def _names() -> list[str]:
    """Only places are listed. `EST` has no summer time, and `Etc/GMT+5` is behind UTC."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return sorted(name for name in names if "/" in name and not name.startswith("Etc/"))
