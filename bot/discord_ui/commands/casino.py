"""`/casino`, which gathers each feature's subcommands for managers."""

from typing import Any

import discord
from discord import app_commands

from bot.features.exports import commands as exports
from bot.features.imports import commands as imports
from bot.features.management.commands import management
from bot.features.management.commands import settings as server_settings
from bot.features.rewards.commands import shop as rewards
from bot.features.tournaments.commands import tournaments
from bot.ui.i18n import N_

casino = app_commands.Group(
    name="casino",
    description=N_("Run this server's casino"),
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)

_SUBCOMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    server_settings.rules,
    server_settings.economy,
    server_settings.style,
    server_settings.language,
    server_settings.channels,
    server_settings.access,
    server_settings.log,
    management.grant,
    management.take,
    management.close,
    exports.export,
    imports.import_,
    management.season,
    rewards.rewards,
    tournaments.manage,
]
for subcommand in _SUBCOMMANDS:
    casino.add_command(subcommand)
