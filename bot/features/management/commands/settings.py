"""The subcommands of `/casino` that show and change settings, made from their declarations."""

from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.commands import choices, manager_command
from bot.discord_ui.request import Request
from bot.features.management.commands.panel import change
from bot.features.management.settings import kinds
from bot.features.management.settings.options import Command, Section
from bot.features.management.settings.sections import SECTIONS
from bot.features.management.settings.time_zones import TimeZone, time_zones_like
from bot.ui.screen import Pick, Screen

_MOST_SUGGESTIONS = 25
_PICKED_TYPES = {
    Pick.ROLE: discord.Role,
    Pick.CHANNEL: discord.TextChannel | discord.VoiceChannel | discord.ForumChannel,
    Pick.TEXT_CHANNEL: discord.TextChannel,
}


def _add(section: Section, declared: Command) -> None:
    async def run(request: Request, /, **given: object) -> Screen:
        typed = {name: _as_text(value) for name, value in given.items() if value is not None}
        return await change(request, section, typed)

    options = {option.name: option for option in declared.options if option.help}
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_type_of(option.kind))
        for name, option in options.items()
    ]
    # discord.py finds a command's options in the signature of its function.
    signature = Signature([Parameter("request", Parameter.POSITIONAL_ONLY), *parameters])
    run.__signature__ = signature  # type: ignore[attr-defined]
    app_commands.describe(**{name: option.help for name, option in options.items()})(run)
    for name, option in options.items():
        match option.kind:
            case kinds.OneOf(choices=words) | kinds.Switch(choices=words, is_worded=True):
                app_commands.choices(**{name: choices(words)})(run)
            case TimeZone():
                app_commands.autocomplete(**{name: _time_zones})(run)
    manager_command(declared.description, name=declared.name)(run)


def _type_of(kind: kinds.Kind[Any]) -> Any:
    match kind:
        case kinds.Switch(is_worded=False):
            return bool
        case kinds.Number(least, most):
            return app_commands.Range[int, least, most]
        case kinds.Picked(pick):
            return _PICKED_TYPES[pick]
    return str


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return kinds.Switch().write(value)
    return str(getattr(value, "id", value))


async def _time_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    return choices({name: name for name in time_zones_like(typed)[:_MOST_SUGGESTIONS]})


for _section in SECTIONS.values():
    for _command in _section.commands:
        _add(_section, _command)
