"""Checking the settings that the host made in Discord's Developer Portal."""

import logging

import discord

from bot.settings import BadSettings

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def check_application(application: discord.AppInfo) -> None:
    """Refuse a setting with which no command could arrive, and warn of those that spoil invites."""
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        raise BadSettings(
            "The application has an Interactions Endpoint URL, so Discord sends each command "
            f"there and none to this bot. At {page}, open General Information, empty that field, "
            "save, and start the bot again."
        )
    in_servers = application.guild_integration_config
    install = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if application.user_integration_config and not in_servers:
        log.warning(
            "The application cannot be added to a server. At %s, open Installation and tick "
            "Guild Install.",
            page,
        )
    elif install and "bot" not in install.scopes:
        log.warning(
            "Discord's Add App button would add the commands without the bot, which then could "
            "not update tables. At %s, open Installation and add the scope `bot` under Guild "
            "Install. The invite link below works as it is.",
            page,
        )
    if application.bot_require_code_grant:
        log.warning(
            "No invite link can work. At %s, open Bot and turn off Requires OAuth2 Code Grant.",
            page,
        )
    log.info("Invite link: %s", discord.utils.oauth_url(application.id, permissions=_PERMISSIONS))
