"""A `Screen` as discord.py's components, and a `Form` as its modal."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.discord_ui.command_links import CommandLinks
from bot.ui.screen import Button, Download, Form, Menu, Part, Picture, Row, Screen

_LONGEST_INPUT = 60
_NO_MENTIONS = discord.AllowedMentions.none()


def to_send(screen: Screen, links: CommandLinks) -> dict[str, Any]:
    """Return the arguments for any of discord.py's functions that make a message."""
    return _arguments(links.add_to(screen)) | {"files": _files(screen)}


def to_edit(screen: Screen, links: CommandLinks) -> dict[str, Any]:
    """Return the arguments for any of discord.py's functions that change a message."""
    return _arguments(links.add_to(screen)) | {"attachments": _files(screen)}


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id)
    field = ui.TextInput[ui.Modal](
        custom_id="text", placeholder=form.example, max_length=_LONGEST_INPUT
    )
    modal.add_item(ui.Label(text=form.label, description=form.note or None, component=field))
    modal.stop()  # Its answer comes through `on_interaction`, also after a restart.
    return modal


def typed_in(interaction: discord.Interaction[Any]) -> str:
    """Return what was filled in to a modal from `modal_of`."""
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"])


def chosen_in(interaction: discord.Interaction[Any]) -> list[str]:
    """Return the values that were picked from a menu."""
    data: Any = interaction.data
    return list(data.get("values", ()))


def version_of(message: discord.Message) -> int:
    """Return the version of its game that a message shows. Discord hands the id back untouched."""
    return getattr(next(iter(message.components), None), "id", None) or 0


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
    users = [discord.Object(user_id) for user_id in screen.mentions]
    roles = [discord.Object(role_id) for role_id in screen.role_mentions]
    return _NO_MENTIONS.merge(discord.AllowedMentions(users=users or False, roles=roles or False))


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
    return ui.ActionRow(_menu(row)) if isinstance(row, Menu) else ui.ActionRow(*map(_button, row))


def _menu(menu: Menu) -> ui.Select[ui.LayoutView]:
    options = [
        discord.SelectOption(
            label=choice.label,
            value=choice.value,
            description=choice.description or None,
            default=choice.is_chosen,
            emoji=choice.emoji or None,
        )
        for choice in menu.choices
    ]
    return ui.Select(
        custom_id=menu.id,
        options=options,
        placeholder=menu.placeholder or None,
        min_values=menu.fewest,
        max_values=menu.most,
    )


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    return ui.Button(
        label=button.label,
        custom_id=button.id,
        style=discord.ButtonStyle(button.look),
        disabled=not button.enabled,
    )
