"""Which roles the bot may hand out, and the calls that give and take them."""

import discord

from bot.discord_ui.app import AppClient
from bot.discord_ui.messages.failures import CALL_FAILED, code_of, is_transient, outcome_of
from bot.locales import language_of
from bot.render.i18n import N_, _, using
from bot.service import role_refusals as refusals
from bot.service.role_grants import Outcome
from domain.errors import Refusal
from storage.role_grants import GrantId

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
    "mention_everyone": N_("Mention Everyone"),
    "pin_messages": N_("Pin Messages"),
    "view_audit_log": N_("View Audit Log"),
}
_GONE = (10004, 10007, 10011)  # The server, the member or the role is unknown.


def check_may_give(guild: discord.Guild | None, role_id: int) -> discord.Role:
    role = guild and guild.get_role(role_id)
    if not role:
        raise refusals.RoleIsGone
    if role.is_default() or role.managed:
        raise refusals.RoleIsAutomatic(role_id)
    allowed = role.permissions
    for channel in role.guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    for flag, name in _STAFF_PERMISSIONS.items():
        if getattr(allowed, flag):
            raise refusals.RoleIsPowerful(role_id, name)
    if not role.guild.me.guild_permissions.manage_roles:
        raise refusals.BotLacksManageRoles
    if not role.is_assignable():
        raise refusals.RoleAboveBot(role_id)
    return role


def check_may_choose(interaction: discord.Interaction[discord.Client], role_id: int) -> None:
    """A manager must not get, through the bot, a role that they could not give by hand."""
    role, manager = check_may_give(interaction.guild, role_id), interaction.user
    assert isinstance(manager, discord.Member)
    is_above = manager.top_role > role or manager.id == role.guild.owner_id
    if not (is_above and manager.guild_permissions.manage_roles):
        raise refusals.RoleAboveManager(role_id)


class DiscordRoles:
    """The bot keeps no list of members, so it makes its calls by id."""

    def __init__(self, client: AppClient) -> None:
        self._client = client

    async def give(self, grant_id: GrantId) -> Outcome:
        user_id, server_id, role_id = grant_id
        guild = self._client.get_guild(server_id)
        if guild.unavailable if guild else not self._client.is_ready():
            return Outcome.UNKNOWN
        try:
            check_may_give(guild, role_id)
            reason = await self._for_audit_log(server_id, N_("Casino reward"))
            await self._client.http.add_role(server_id, user_id, role_id, reason=reason)
        except Refusal:
            return await self._look_for(grant_id)
        except CALL_FAILED as error:
            return Outcome.UNKNOWN if is_transient(error) else await self._look_for(grant_id)
        return Outcome.DONE

    async def take(self, grant_id: GrantId) -> Outcome:
        user_id, server_id, role_id = grant_id
        if self._client.is_ready() and not self._client.get_guild(server_id):
            return Outcome.DONE  # The bot was removed, and can do no more.
        try:
            reason = await self._for_audit_log(server_id, N_("Casino reward ended"))
            await self._client.http.remove_role(server_id, user_id, role_id, reason=reason)
        except CALL_FAILED as error:
            if code_of(error) not in _GONE:
                return outcome_of(error)
        return Outcome.DONE

    async def _for_audit_log(self, server_id: int, reason: str) -> str:
        """The staff read it, so it is in the server's language and not the buyer's."""
        settings = await self._client.app.casino.economy.settings(server_id)
        with using(language_of(settings.language)):
            return _(reason)

    async def _look_for(self, grant_id: GrantId) -> Outcome:
        """An earlier call may have given the role, although its answer was lost."""
        try:
            member = await self._client.http.get_member(grant_id.server_id, grant_id.user_id)
        except CALL_FAILED as error:
            return outcome_of(error)
        return Outcome.DONE if grant_id.role_id in map(int, member["roles"]) else Outcome.REFUSED
