"""A section of the panel, with all that stands in the way of its settings."""

from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.core.refusal import Refused
from bot.discord_ui.channels import may_post
from bot.discord_ui.request import Request
from bot.features.coach.service.coach import Coach
from bot.features.management.screens.panel import Page, section_screen
from bot.features.management.screens.warnings import favours_the_player, warnings_of
from bot.features.management.settings import kinds
from bot.features.management.settings.options import Section
from bot.features.management.settings.sections import ECONOMY, GAME, LOOK, REWARDS
from bot.features.rewards.commands.roles import check_may_give, needs_manage_roles
from bot.ui.i18n import _
from bot.ui.screen import Screen
from bot.ui.text import channel
from domain.economy.server_settings import ServerSettings, Style
from domain.errors import Refusal


def page_of(request: Request, section: Section, settings: ServerSettings) -> Page:
    guild = request.app.client.get_guild(request.caller.server_id)
    named: list[discord.Role | discord.abc.GuildChannel] = (
        [*guild.roles, *guild.channels] if guild else []
    )
    return Page(section, settings, {each.id: each.name for each in named})


async def checked_screen(
    request: Request, section: Section, settings: ServerSettings, *, is_saved: bool = False
) -> Screen:
    page, server_id = page_of(request, section, settings), request.caller.server_id
    warnings = list(warnings_of(page))
    if (guild := request.app.client.get_guild(server_id)) and not guild.unavailable:
        warnings += _missing_permissions(guild, page)
    if section in (GAME, ECONOMY):
        with suppress(Refusal):  # The change is made, so a busy worker must not seem to refuse it.
            if (edge := await request.casino[Coach].players_edge(settings.rules, server_id)) > 0:
                warnings.append(favours_the_player(edge))
    return section_screen(page, warnings, is_saved=is_saved)


def _missing_permissions(guild: discord.Guild, page: Page) -> Iterator[str]:
    section, settings, allowed = page.section, page.settings, guild.me.guild_permissions
    if section is LOOK and settings.style is Style.PICTURE and not allowed.attach_files:
        yield _("Tables are shown as text wherever I lack the Attach Files permission.")
    if section is REWARDS:
        if not allowed.manage_roles:
            yield needs_manage_roles()
        for role_id in settings.rewards.role_ids:
            try:
                check_may_give(guild, role_id)
            except Refused as refusal:
                yield str(refusal)
    for setting in section.settings:
        if isinstance(setting.kind, kinds.ChannelToPostIn | kinds.Channels):
            for id in map(int, setting.text(settings).split()):
                if id > 0 and not may_post(guild, id):
                    words = _(
                        "I may not post in {channel}. Give me View Channel and Send Messages."
                    )
                    yield words.format(channel=channel(id))
