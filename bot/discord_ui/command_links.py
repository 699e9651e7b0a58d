"""Making the commands that a message names tappable."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.ui.screen import Screen


class CommandLinks:
    """It changes nothing until it has learnt the ids that Discord gave the commands."""

    def __init__(self) -> None:
        self._ids: Mapping[str, int] = {}
        self._pattern: re.Pattern[str] | None = None

    def learn(self, ids: Mapping[str, int]) -> None:
        """Take each command's id by its whole name, such as "casino rules"."""
        names = "|".join(map(re.escape, ids))
        self._ids = ids
        self._pattern = re.compile(
            rf"""
            \\.                     # `escape` puts a backslash before a user's slash.
            | `/(?P<alone>{names})`
            | `[^`]*`               # Other code is there to be copied.
            | (?<![\w/<]) /(?P<named>{names}) \b
            """,
            re.VERBOSE,
        )

    def add_to(self, screen: Screen) -> Screen:
        """A link is longer than its name, so a screen that would not fit with them has none."""
        if not (self._pattern and self._ids):
            return screen
        parts = [
            self._pattern.sub(self._link, part) if isinstance(part, str) and "/" in part else part
            for part in screen.parts
        ]
        if parts != screen.parts and (linked := replace(screen, parts=parts)).fits:
            return linked
        return screen

    def _link(self, found: re.Match[str]) -> str:
        name = found["alone"] or found["named"]
        return f"</{name}:{self._ids[name]}>" if name else found[0]
