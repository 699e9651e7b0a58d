"""A `Screen` in Discord's form: Components V2, or plain text if Discord refuses those."""

import logging
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any, TypeAlias, TypeVar

import discord

from bot.discord_ui.messages.failures import INVALID_FORM
from bot.render.screen import LONGEST_TEXT, Button, Download, Form, Part, Picture, Screen

T = TypeVar("T")
Component: TypeAlias = dict[str, Any]

log = logging.getLogger(__name__)

_ROW, _BUTTON, _TEXT, _GALLERY, _FILE, _SEPARATOR, _CONTAINER = 1, 2, 10, 12, 13, 14, 17
_LONGEST_CONTENT = 2000
_LONGEST_INPUT = 60
_NO_MENTIONS = discord.AllowedMentions.none()


class Layout(discord.ui.LayoutView):
    """A view that is only sent. Presses come back through `on_interaction`."""

    def __init__(self, components: list[Component], version: int | None) -> None:
        super().__init__(timeout=None)
        if version and components:
            components[0]["id"] = version
        self._components = components

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(component["type"] != _ROW for component in self._components)

    def is_finished(self) -> bool:
        return True  # Otherwise discord.py would keep it in memory, to wait for presses.


def custom_ids_of(message: discord.Message) -> list[str]:
    buttons = discord.ui.LayoutView.from_message(message).walk_children()
    return [
        each.custom_id for each in buttons if isinstance(each, discord.ui.Button) and each.custom_id
    ]


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.id)
    field = discord.ui.TextInput[discord.ui.Modal](
        custom_id="text", placeholder=form.example, max_length=_LONGEST_INPUT
    )
    modal.add_item(discord.ui.Label(text=form.label, component=field))
    modal.stop()  # Its answer comes through `on_interaction`, also after a restart.
    return modal


def typed_in(interaction: discord.Interaction[Any]) -> str:
    """Return what was filled in to a modal from `modal_of`."""
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"])


def version_of(message: discord.Message) -> int:
    """Return the version of its table that a message shows. Discord hands the id back untouched."""
    return getattr(next(iter(message.components), None), "id", None) or 0


async def send_with_fallback(send: Callable[..., Awaitable[T]], screen: Screen) -> T:
    """`send` is one of discord.py's functions that make a message."""
    return await _with_fallback(send, screen, "files")


async def edit_with_fallback(edit: Callable[..., Awaitable[T]], screen: Screen) -> T:
    """`edit` is one of discord.py's functions that change a message."""
    return await _with_fallback(edit, screen, "attachments")


async def _with_fallback(
    call: Callable[..., Awaitable[T]], screen: Screen, files_argument: str
) -> T:
    async def attempt(arrange: _Arrangement) -> T:
        content, components, shown = arrange(screen)
        files = [discord.File(BytesIO(file.data), file.filename) for file in shown]
        view = Layout(components, screen.version)
        # discord.py leaves the client's own `allowed_mentions` out of some edits.
        return await call(
            content=content,
            view=view,
            allowed_mentions=_mentions(screen),
            **{files_argument: files},
        )

    for arrange in (_framed, _unframed):
        try:
            return await attempt(arrange)
        except discord.HTTPException as error:
            if error.code != INVALID_FORM:
                raise
            log.error("Discord refused a message's form, so it is sent more plainly: %s", error)
    return await attempt(_classic)


def _mentions(screen: Screen) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in screen.mentions]
    return _NO_MENTIONS.merge(discord.AllowedMentions(users=users)) if users else _NO_MENTIONS


# Each way to lay a screen out gives a message's content, its components and its files.
_Parts: TypeAlias = tuple[str | None, list[Component], list[Picture | Download]]
_Arrangement: TypeAlias = Callable[[Screen], _Parts]


def _framed(screen: Screen) -> _Parts:
    container = {
        "type": _CONTAINER,
        "accent_color": int(screen.tone),
        "components": [*map(_part, screen.parts), *_rows(screen)],
    }
    return (
        None,
        [container],
        [each for each in screen.parts if isinstance(each, Picture | Download)],
    )


def _unframed(screen: Screen) -> _Parts:
    """A message that has used Components V2 can never go back to the classic form."""
    downloads = _downloads(screen)
    parts = [_plain_text(screen, LONGEST_TEXT), *downloads]
    return None, [*map(_part, parts), *_rows(screen)], downloads


def _classic(screen: Screen) -> _Parts:
    return _plain_text(screen, _LONGEST_CONTENT), _rows(screen), _downloads(screen)


def _plain_text(screen: Screen, longest: int) -> str:
    texts = [
        part if isinstance(part, str) else discord.utils.escape_markdown(part.alt)
        for part in screen.parts
        if isinstance(part, str | Picture)
    ]
    return "\n".join(texts)[:longest]


def _downloads(screen: Screen) -> list[Picture | Download]:
    return [part for part in screen.parts if isinstance(part, Download)]


def _rows(screen: Screen) -> list[Component]:
    return [{"type": _ROW, "components": list(map(_button, row))} for row in screen.rows]


def _part(part: Part) -> Component:
    if isinstance(part, str):
        return {"type": _TEXT, "content": part}
    if isinstance(part, Picture):
        item = {"media": {"url": f"attachment://{part.filename}"}, "description": part.alt}
        return {"type": _GALLERY, "items": [item]}
    if isinstance(part, Download):
        return {"type": _FILE, "file": {"url": f"attachment://{part.filename}"}}
    return {"type": _SEPARATOR}


def _button(button: Button) -> Component:
    return {
        "type": _BUTTON,
        "style": int(button.look),
        "label": button.label,
        "custom_id": button.id,
        "disabled": not button.enabled,
    }
