"""Greeting a server in its system channel."""

from functools import partial

import discord

from bot.core.languages import Languages
from bot.discord_ui import channels
from bot.discord_ui.app import App
from bot.features.greeting.screens import greeting_screen
from bot.locales import language_of
from bot.ui.i18n import using


async def greet(app: App, guild: discord.Guild) -> None:
    """The server's settings are stored first, so a join that is announced again is not greeted."""
    channel, language = guild.system_channel, language_of(guild.preferred_locale.value)
    if not (channel and channels.may_post(guild, channel.id)):
        return
    if settings := await app.casino[Languages].start(guild.id, language.code):
        with using(language):
            await channels.send(app.client, channel.id, greeting_screen(settings))


def setup(app: App) -> None:
    app.join_watchers.append(partial(greet, app))
