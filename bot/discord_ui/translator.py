"""Translating the descriptions of commands and options, and the names of choices."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.locales import language_of

# Names of commands and options stay as they are, so that "/blackjack" can be told to anyone.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = language_of(locale.value).catalogue.gettext(string.message)
        return translated if translated != string.message else None
