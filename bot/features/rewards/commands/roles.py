"""Which roles the bot may hand out, and the calls that give them and name the winners."""

import logging
from contextlib import suppress
from functools import partial
from typing import NoReturn

import discord

from bot.core.refusal import Refused
from bot.discord_ui import channels
from bot.discord_ui.app import App, AppClient
from bot.discord_ui.failures import CALL_FAILED, code_of, is_transient
from bot.discord_ui.request import Request
from bot.features.rewards.screens import winners_screen
from bot.features.rewards.service.awards import Announcement, Awards
from bot.features.rewards.service.role_grants import CallResult, RoleGrants
from bot.locales import language_of
from bot.ui.i18n import N_, _, using
from domain.errors import Refusal
from storage.role_grants import GrantId

log = logging.getLogger(__name__)

# `Permissions.elevated` leaves out several of these.
_STAFF_PERMISSIONS = {
    "administrator": N_("Administrator"),
    "manage_guild": N_("Manage Server"),
    "manage_roles": N_("Manage Roles"),
    "manage_channels": N_("Manage Channels"),
    "manage_messages": N_("Manage Messages"),
    "manage_threads": N_("Manage Threads"),
    "manage_webhooks": N_("Manage Webhooks"),
    "manage_expressions": N_("Manage Expressions"),
    "manage_events": N_("Manage Events"),
    "manage_nicknames": N_("Manage Nicknames"),
    "kick_members": N_("Kick Members"),
    "ban_members": N_("Ban Members"),
    "moderate_members": N_("Timeout Members"),
    "mute_members": N_("Mute Members"),
    "deafen_members": N_("Deafen Members"),
    "move_members": N_("Move Members"),
    "mention_everyone": N_("Mention @everyone, @here, and All Roles"),
    "pin_messages": N_("Pin Messages"),
    "view_audit_log": N_("View Audit Log"),
    "view_guild_insights": N_("View Server Insights"),
    "view_creator_monetization_analytics": N_("View Creator Monetization Analytics"),
}
_GONE = (10004, 10007, 10011)  # The server, the member or the role is unknown.


def guild_of(request: Request) -> discord.Guild:
    request.caller.check_in_server()
    guild = request.interaction.client.get_guild(request.caller.server_id)
    if guild is None or guild.unavailable:
        raise Refused(_("I am still connecting to this server. Try again in a moment."))
    return guild


def check_may_give(guild: discord.Guild | None, role_id: int) -> discord.Role:
    role = guild and guild.get_role(role_id)
    if not role:
        raise Refused(_("That role has been deleted. Type /shop to see what is for sale."))
    if role.is_default() or role.managed:
        _refuse(role, _("Discord itself decides who has {role}. Pick an ordinary role."))
    allowed = role.permissions
    for channel in role.guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    for flag, name in _STAFF_PERMISSIONS.items():
        if getattr(allowed, flag):
            words = _(
                "I never hand out a role that can moderate or manage, and {role} has {permission}, "
                "in the server or in a channel. A manager can take that away, or use another role."
            )
            _refuse(role, words, permission=_(name))
    if not role.guild.me.guild_permissions.manage_roles:
        raise Refused(needs_manage_roles())
    if not role.is_assignable():
        words = _(
            "I can only hand out roles below my own. A manager can drag my role above {role} in "
            "Server Settings, under Roles."
        )
        _refuse(role, words)
    return role


def check_may_choose(interaction: discord.Interaction[discord.Client], role_id: int) -> None:
    """A manager must not get, through the bot, a role that they could not give by hand."""
    role, manager = check_may_give(interaction.guild, role_id), interaction.user
    assert isinstance(manager, discord.Member)
    is_above = manager.top_role > role or manager.id == role.guild.owner_id
    if not (is_above and manager.guild_permissions.manage_roles):
        words = _(
            "To make {role} a reward, you need the Manage Roles permission and a role above it. "
            "Ask someone who has both."
        )
        _refuse(role, words)


def hidden_channels(guild: discord.Guild) -> list[int]:
    """Discord does not tell the bot what a role may do in these."""
    return [each.id for each in guild.channels if not each.permissions_for(guild.me).view_channel]


def needs_manage_roles() -> str:
    return _(
        "I need the Manage Roles permission to hand out roles. A manager can turn it on for my "
        "role in Server Settings, under Roles."
    )


def _refuse(role: discord.Role, words: str, **blanks: str) -> NoReturn:
    raise Refused(words.format(role=role.mention, **blanks))


class DiscordRoles:
    """The bot keeps no list of members, so it fetches each one."""

    def __init__(self, app: App) -> None:
        self._client, self._casino = app.client, app.casino

    async def give(self, grant_id: GrantId) -> CallResult:
        user_id, server_id, role_id = grant_id
        guild = self._client.get_guild(server_id)
        if not guild or guild.unavailable:
            return CallResult.REFUSED if self._was_removed_from(server_id) else CallResult.UNKNOWN
        try:
            with suppress(Refusal, discord.Forbidden):
                role = check_may_give(guild, role_id)
                reason = await self._for_audit_log(server_id, N_("Casino reward"))
                await (await guild.fetch_member(user_id)).add_roles(role, reason=reason)
                return CallResult.DONE
            # An earlier call may have given the role, although its answer was lost.
            has_role = (await guild.fetch_member(user_id)).get_role(role_id)
        except CALL_FAILED as error:
            return _result_of(error)
        return CallResult.DONE if has_role else CallResult.REFUSED

    async def take(self, grant_id: GrantId) -> CallResult:
        user_id, server_id, role_id = grant_id
        guild = self._client.get_guild(server_id)
        if not guild or guild.unavailable:
            return CallResult.DONE if self._was_removed_from(server_id) else CallResult.UNKNOWN
        try:
            reason = await self._for_audit_log(server_id, N_("Casino reward ended"))
            member = await guild.fetch_member(user_id)
            if member.get_role(role_id):
                await member.remove_roles(discord.Object(role_id), reason=reason)
        except CALL_FAILED as error:
            if code_of(error) not in _GONE:
                return _result_of(error)
        return CallResult.DONE

    async def find_member(self, server_id: int, user_id: int) -> CallResult:
        if not (guild := self._client.get_guild(server_id)):
            return CallResult.REFUSED if self._was_removed_from(server_id) else CallResult.UNKNOWN
        try:
            await guild.fetch_member(user_id)
        except CALL_FAILED as error:
            return _result_of(error)
        return CallResult.DONE

    def _was_removed_from(self, server_id: int) -> bool:
        return self._client.is_ready() and not self._client.get_guild(server_id)

    async def _for_audit_log(self, server_id: int, reason: str) -> str:
        """The staff read it, so it is in the server's language and not the buyer's."""
        settings = await self._casino.settings(server_id)
        with using(language_of(settings.language)):
            return _(reason)


async def _announce(client: AppClient, channel_id: int, news: Announcement) -> CallResult:
    nonce = f"{news.title[0]}{news.number}:{channel_id:x}"  # Discord allows 25 characters.
    with using(language_of(news.settings.language)):
        screen = winners_screen(news)
    try:
        await channels.send(client, channel_id, screen, nonce=nonce)
    except CALL_FAILED as error:
        log.warning("The winners could not be posted in channel %s: %s", channel_id, error)
        return _result_of(error)
    return CallResult.DONE


def _result_of(error: BaseException) -> CallResult:
    return CallResult.UNKNOWN if is_transient(error) else CallResult.REFUSED


def setup(app: App) -> None:
    roles = app[DiscordRoles]
    app.schedules.append(app.casino[Awards].schedule(partial(_announce, app.client), roles))
    app.schedules.append(app.casino[RoleGrants].schedule(roles))
