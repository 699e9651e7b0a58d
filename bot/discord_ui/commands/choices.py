"""The values that an option of a slash command offers."""

from discord import app_commands


def choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]
