"""What a feature declares its slash commands with."""

from collections.abc import Callable, Coroutine, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias

import discord
from discord import app_commands

from bot.discord_ui.request import Handler, Interaction, Request, serve
from bot.ui.i18n import N_

P = ParamSpec("P")
Callback: TypeAlias = Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]

casino_commands = app_commands.Group(
    name="casino",
    description=N_("Run this server's casino"),
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)


def command(handler: Handler[P]) -> Callback[P]:
    """Let a slash command take a `Request` in place of an interaction."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        interaction.client.app.taps.end(interaction.user.id)
        await serve(interaction, handler, *args, **kwargs)

    return callback


def for_managers(handler: Handler[P]) -> Handler[P]:
    """Check the permission at each use, since it may have gone since a button was shown."""

    @wraps(handler)
    async def checked(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> None:
        request.check_manager()
        await handler(request, *args, **kwargs)

    return checked


def manager_command(handler: Handler[P]) -> Callback[P]:
    return command(for_managers(handler))


def choices(names: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]
