"""A section of the panel, with all that stands in the way of its settings."""

from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.core.refusal import Refused
from bot.discord_ui.channels import may_post
from bot.discord_ui.request import Request
from bot.features.coach.service.coach import Coach
from bot.features.management.screens.panel import Page, no_channel_left, section_screen
from bot.features.management.settings.kinds import CHANNEL_TO_POST_IN
from bot.features.management.settings.options import Section
from bot.features.management.settings.sections import (
    ACCESS,
    CHANNELS,
    ECONOMY,
    GAME,
    LOOK,
    REWARDS,
)
from bot.features.rewards.commands.roles import check_may_give, needs_manage_roles
from bot.ui.i18n import _
from bot.ui.numbers import format_amount, format_number
from bot.ui.screen import Screen
from bot.ui.text import channel, role
from domain.economy.server_settings import NO_CHANNEL, ServerSettings, Style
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
    warnings = list(_conflicts(section, settings))
    if (guild := request.app.client.get_guild(server_id)) and not guild.unavailable:
        warnings += _lacking_in(guild, section, settings)
    if section in (GAME, ECONOMY):
        with suppress(Refusal):  # The change is made, so a busy worker must not seem to refuse it.
            if (edge := await request.casino[Coach].players_edge(settings.rules, server_id)) > 0:
                words = _(
                    "These rules favour the player: the best moves win {edge} for every 100 bet, "
                    "on average. Use more `decks` to favour the house."
                )
                warnings.append(words.format(edge=format_number(edge * 100, 2)))
    return section_screen(page, warnings, is_saved=is_saved)


def _conflicts(section: Section, settings: ServerSettings) -> Iterator[str]:
    least, needed = format_amount(settings.min_bet), settings.required_role
    if section in (GAME, ECONOMY) and settings.min_bet > settings.starting_chips:
        yield _(
            "A new player can't play: the minimum bet is {least}, and they start with {start}. "
            "Lower the one, or raise the other."
        ).format(least=least, start=format_amount(settings.starting_chips))
    elif section in (GAME, ECONOMY) and 0 < settings.largest_top_up < settings.min_bet:
        yield _("A top-up is less than the minimum bet of {least}. Raise it.").format(least=least)
    if section is ECONOMY and settings.bonuses and not settings.daily:
        yield _("The daily payout is off, so no role gets its bonus.")
    if section is CHANNELS and NO_CHANNEL in settings.channels:
        yield no_channel_left()
    if section is CHANNELS and settings.quiet_elsewhere and not settings.channels:
        yield _("Once you add a channel, replies such as /leaderboard are private in the others.")
    if section in (ACCESS, REWARDS) and needed and settings.rewards.offer_of(needed):
        words = _("{role} is for sale, but nobody can buy it, since it is also needed to play.")
        yield words.format(role=role(needed))


def _lacking_in(guild: discord.Guild, section: Section, settings: ServerSettings) -> Iterator[str]:
    allowed = guild.me.guild_permissions
    if section is LOOK and settings.style is Style.PICTURE and not allowed.attach_files:
        yield _("Tables are shown as text wherever I lack the Attach Files permission.")
    if section is ACCESS and settings.required_role and not guild.get_role(settings.required_role):
        yield _("Nobody can play, because the role needed was deleted. Pick another, or @everyone.")
    if section is REWARDS:
        if not allowed.manage_roles:
            yield needs_manage_roles()
        for role_id in settings.rewards.role_ids:
            try:
                check_may_give(guild, role_id)
            except Refused as refusal:
                yield str(refusal)
    posted_in = [
        each.value(settings) for each in section.settings if each.kind is CHANNEL_TO_POST_IN
    ]
    for id in settings.channels if section is CHANNELS else posted_in:
        if id and id != NO_CHANNEL and not may_post(guild, id):
            words = _("I may not post in {channel}. Give me View Channel and Send Messages.")
            yield words.format(channel=channel(id))
