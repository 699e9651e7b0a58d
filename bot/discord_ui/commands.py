"""What a feature declares its slash commands with."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.discord_ui.request import Handler, Interaction, Request, serve
from bot.ui.i18n import N_
from bot.ui.screen import Screen

Command: TypeAlias = app_commands.Command[Any, ..., None]

# These are the top-level commands of each module that has been imported.
COMMANDS: list[Command | app_commands.Group] = []

casino_commands = app_commands.Group(
    name="casino",
    description=N_("Run this server's casino"),
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)


def command(
    description: str,
    *,
    name: str = "",
    parent: app_commands.Group | None = None,
    guild_only: bool = False,
) -> Callable[[Handler[...]], Command]:
    """Decorate a function that takes a `Request`, and then each option of the command."""
    group = parent and (parent.root_parent or parent)

    def declare(handler: Handler[...]) -> Command:
        async def checked(request: Request, /, **options: object) -> Screen | None:
            if group is casino_commands:
                request.check_manager()
            return await handler(request, **options)

        @wraps(handler)
        async def callback(interaction: Interaction, /, **options: object) -> None:
            interaction.client.app.taps.end(interaction.user.id)
            await serve(interaction, checked, **options)

        make = parent.command if parent else app_commands.command
        declared: Command = make(name=name or handler.__name__, description=description)(callback)
        declared.guild_only = guild_only
        if (root := group or declared) not in COMMANDS:
            COMMANDS.append(root)
        return declared

    return declare


manager_command = partial(command, parent=casino_commands)


def choices(names: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]
