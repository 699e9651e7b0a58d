"""A `Screen` as Discord's Components V2."""

from io import BytesIO
from typing import Any

import discord

from bot.render.screen import Button, Download, Part, Picture, Screen

_ROW, _BUTTON, _TEXT, _GALLERY, _FILE, _SEPARATOR, _CONTAINER = 1, 2, 10, 12, 13, 14, 17


class Layout(discord.ui.LayoutView):
    """Only something to send. Presses come back through `on_interaction`, to stored state."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen

    def to_components(self) -> list[dict[str, Any]]:
        screen = self._screen
        rows = [{"type": _ROW, "components": list(map(_button, row))} for row in screen.rows]
        container = {
            "type": _CONTAINER,
            "accent_color": int(screen.tone),
            "components": [*map(_part, screen.parts), *rows],
        }
        return [container | {"id": screen.version} if screen.version else container]

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return True  # or discord.py would keep it in memory, to wait for presses


def files_of(screen: Screen) -> list[discord.File]:
    return [
        discord.File(BytesIO(part.data), part.filename)
        for part in screen.parts
        if isinstance(part, Picture | Download)
    ]


def version_of(message: discord.Message) -> int:
    """Which version of its round a table's message shows. Discord hands the id back untouched."""
    return getattr(next(iter(message.components), None), "id", None) or 0


def _part(part: Part) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": _TEXT, "content": part}
    if isinstance(part, Picture):
        item = {"media": {"url": f"attachment://{part.filename}"}, "description": part.alt}
        return {"type": _GALLERY, "items": [item]}
    if isinstance(part, Download):
        return {"type": _FILE, "file": {"url": f"attachment://{part.filename}"}}
    return {"type": _SEPARATOR}


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": _BUTTON,
        "style": int(button.look),
        "label": button.label,
        "custom_id": button.id,
        "disabled": not button.enabled,
    }
