"""A `Screen` as discord.py's components, and a `Form` as its modal."""

from io import BytesIO
from typing import Any
from zlib import crc32

import discord
from discord import ChannelType, ui

from bot.discord_ui.command_links import CommandLinks
from bot.ui.screen import (
    Blank,
    Button,
    Download,
    Form,
    Menu,
    Part,
    Pick,
    Picker,
    Picture,
    Row,
    Screen,
)

_LONGEST_INPUT = 60
_TEXT_CHANNELS = [ChannelType.text, ChannelType.news]
_OTHER_CHANNELS = [ChannelType.voice, ChannelType.forum, ChannelType.media]


def to_send(screen: Screen, links: CommandLinks) -> dict[str, Any]:
    """Return the arguments for any of discord.py's functions that make a message."""
    return _arguments(links.add_to(screen)) | {"files": _files(screen)}


def to_edit(screen: Screen, links: CommandLinks) -> dict[str, Any]:
    """Return the arguments for any of discord.py's functions that change a message."""
    return _arguments(links.add_to(screen)) | {"attachments": _files(screen)}


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id)
    for label, control, note in form.fields:
        modal.add_item(ui.Label(text=label, description=note or None, component=_control(control)))
    modal.stop()  # Its answer comes through `on_interaction`, also after a restart.
    return modal


def _arguments(screen: Screen) -> dict[str, Any]:
    rows = map(_row, screen.rows)
    view = ui.LayoutView(timeout=None).add_item(
        ui.Container(
            *map(_part, screen.parts), *rows, accent_colour=int(screen.tone), id=screen.version
        )
    )
    view.stop()  # Presses come through `on_interaction`, so discord.py need not keep the view.
    # discord.py leaves the client's own `allowed_mentions` out of some edits.
    return {"view": view, "allowed_mentions": _mentions(screen)}


def _files(screen: Screen) -> list[discord.File]:
    files = [part for part in screen.parts if isinstance(part, Picture | Download)]
    return [discord.File(BytesIO(file.data), file.filename) for file in files]


def _mentions(screen: Screen) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in screen.mentions] or False
    roles = [discord.Object(role_id) for role_id in screen.role_mentions] or False
    return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)


def _part(part: Part) -> ui.Item[ui.LayoutView]:
    match part:
        case str():
            return ui.TextDisplay(part)
        case Picture(filename=filename, alt=alt):
            return ui.MediaGallery(
                discord.MediaGalleryItem(f"attachment://{filename}", description=alt)
            )
        case Download(filename=filename):
            return ui.File(f"attachment://{filename}")
    return ui.Separator()


def _row(row: Row) -> ui.ActionRow[ui.LayoutView]:
    items = [_control(row)] if isinstance(row, Menu | Picker) else map(_button, row)
    return ui.ActionRow(*items)


def _control(control: Blank | Menu | Picker) -> ui.Item[Any]:
    if isinstance(control, Blank):
        return ui.TextInput(
            custom_id=control.id,
            placeholder=control.example or None,
            default=control.text or None,
            required=control.is_needed,
            max_length=_LONGEST_INPUT,
        )
    shared: dict[str, Any] = {
        "custom_id": control.id,
        # Numbered by its place, a new menu could show what was picked in the one that it replaces.
        "id": crc32(control.id.encode()) % 2**31,
        "placeholder": control.placeholder or None,
        "min_values": control.fewest,
        "max_values": control.most,
        "required": control.fewest > 0,
    }
    if isinstance(control, Menu):
        return ui.Select(options=_options(control), **shared)
    shared["default_values"] = [discord.Object(id) for id in control.chosen]
    if control.pick is Pick.ROLE:
        return ui.RoleSelect(**shared)
    others = _OTHER_CHANNELS if control.pick is Pick.CHANNEL else []
    return ui.ChannelSelect(channel_types=_TEXT_CHANNELS + others, **shared)


def _options(menu: Menu) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=choice.label,
            value=choice.value,
            description=choice.description or None,
            default=choice.is_chosen,
            emoji=choice.emoji or None,
        )
        for choice in menu.choices
    ]


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    return ui.Button(
        label=button.label,
        custom_id=button.id,
        style=discord.ButtonStyle(button.look),
        disabled=not button.enabled,
    )
