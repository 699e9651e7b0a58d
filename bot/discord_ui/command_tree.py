"""Registering the slash commands, and refusing any that is not as we registered it."""

import json
import logging
from functools import cache
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.core.refusal import Refused
from bot.discord_ui import undocumented
from bot.discord_ui.app import AppClient
from bot.discord_ui.commands import COMMANDS
from bot.discord_ui.failures import CALL_FAILED, is_transient
from bot.discord_ui.request import Interaction, Request, serve
from bot.locales import compile_catalogue, language_of
from bot.ui.i18n import _

log = logging.getLogger(__name__)

_ENTRY_POINT = 4  # This type of command launches an Activity.
_RETRY_SECONDS = 60


class CommandTree(app_commands.CommandTree[AppClient]):
    def __init__(self, client: AppClient) -> None:
        super().__init__(client)
        for command in COMMANDS:
            self.add_command(command)
        self.failure: Exception | None = None  # It says why the commands are not registered.
        self._cleared: set[str] = set()  # These are the ids of leftover commands.

    async def register(self) -> None:
        """Give Discord the commands in this tree, unless it has them already."""
        try:
            await self._register()
        except CALL_FAILED as error:
            self.failure = error
            cure = (
                "The bot tries again each minute."
                if is_transient(error)
                else "Please report this line, as docs/setup.md describes."
            )
            log.error("Discord did not take the slash commands: %s. %s", error, cure)
        else:
            self.failure = None

    async def retry_registering(self) -> None:
        while self.failure and is_transient(self.failure):
            await self.client.app.casino.clock.sleep(_RETRY_SECONDS)
            await self.register()

    async def wait_for_ids(self) -> None:
        """Learn the ids of the commands, which the first shard's process may yet have to send."""
        while True:
            try:
                if self._learn_ids(await undocumented.listed_commands(self.client)):
                    return
            except CALL_FAILED as error:
                log.warning("Commands in messages cannot be tapped for now: %s", error)
            await self.client.app.casino.clock.sleep(_RETRY_SECONDS)

    def _choose_places(self) -> None:
        """Discord refuses a command for a kind of install that the application does not allow."""
        assert self.client.application
        anywhere = self.client.application.user_integration_config is not None
        for command in self.get_commands():
            is_personal = not command.guild_only
            command.allowed_installs = app_commands.AppInstallationType(
                guild=True, user=is_personal and anywhere
            )
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=is_personal, private_channel=is_personal and anywhere
            )

    async def _register(self) -> None:
        self._choose_places()
        casino, app_id = self.client.app.casino, self.client.application_id
        ours = await undocumented.command_payloads(self, Translator())
        digest = sha256(json.dumps([app_id, *ours], sort_keys=True).encode()).hexdigest()
        listed = await undocumented.listed_commands(self.client)
        # Discord refuses a list that leaves out the entry point.
        wanted = ours + [command for command in listed if command.get("type") == _ENTRY_POINT]
        # Another program with the same token may have replaced the commands since we sent them.
        if _signatures(listed) != _signatures(wanted) or await casino.recall("commands") != digest:
            listed = await undocumented.replace_commands(self.client, wanted)
            await casino.remember("commands", digest)
            log.info("Synced the slash commands")
        self._learn_ids(listed)

    def _learn_ids(self, listed: list[Any]) -> bool:
        """Return whether Discord lists all our commands. A subcommand has its group's id."""
        ids = {each["name"]: int(each["id"]) for each in listed if each.get("type", 1) == 1}
        ours = [
            each.qualified_name
            for each in self.walk_commands()
            if isinstance(each, app_commands.Command)
        ]
        known = {name: ids[root] for name in ours if (root := name.split()[0]) in ids}
        self.client.app.links.learn(known)
        return len(known) == len(ours)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """discord.py would pass another program's command to our handler of the same name."""
        used: Any = interaction.data
        # We register no command for one server alone.
        is_leftover = bool(used.get("guild_id"))
        command = self.get_command(used["name"])
        if not is_leftover and (not command or _fits(used, command)):
            return True
        if interaction.type is discord.InteractionType.application_command:
            await serve(interaction, _refuse)
        if is_leftover:
            await self._clear_leftovers(int(used["guild_id"]), used["id"])
        else:
            log.warning(
                "/%s arrived with options that are not ours. Stop any other program that uses "
                "this token, and restart the bot.",
                used["name"],
            )
        return False

    async def _clear_leftovers(self, server_id: int, command_id: str) -> None:
        if command_id in self._cleared:
            return
        self._cleared.add(command_id)
        try:
            await self.sync(guild=discord.Object(server_id))
        except CALL_FAILED as error:
            log.warning("Cannot remove the old commands of server %d: %s", server_id, error)
            if is_transient(error):
                self._cleared.remove(command_id)
        else:
            log.info("Removed the commands that an earlier program left in server %d", server_id)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Handle what goes wrong before a handler runs."""
        await serve(interaction, _refuse, error)


async def _refuse(request: Request, error: app_commands.AppCommandError | None = None) -> None:
    if isinstance(error, app_commands.TransformerError):
        raise Refused(_("I can't find that channel or player. Pick one from Discord's list."))
    unknown = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
    if error and not isinstance(error, unknown):
        raise error
    raise Refused(_("That command was out of date, so I did nothing. Please type it again."))


def _signatures(commands: list[Any]) -> dict[tuple[str, int], Any]:
    """Return the names and types of commands and of their options, at each depth."""
    return {
        (each["name"], each.get("type", 1)): _signatures(each.get("options") or [])
        for each in commands
    }


def _fits(used: Any, command: app_commands.Command[Any, ..., Any] | app_commands.Group) -> bool:
    """Return whether each option that was sent has the name and type of one of ours."""
    options = used.get("options") or []
    if isinstance(command, app_commands.Group):
        # discord.py refuses a subcommand that it does not know.
        chosen = [(option, command.get_command(option["name"])) for option in options]
        return all(_fits(option, subcommand) for option, subcommand in chosen if subcommand)
    ours = {(parameter.display_name, parameter.type.value) for parameter in command.parameters}
    return all((option["name"], option["type"]) in ours for option in options)


# Names of commands and options stay as they are, so that "/blackjack" can be told to anyone.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Translator(app_commands.Translator):
    def __init__(self) -> None:
        # These catalogues go when it does, since most of them are never needed again.
        self._catalogue_in = cache(compile_catalogue)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        file = language_of(locale.value).file
        if not file or context.location not in _TRANSLATED:
            return None
        translated = self._catalogue_in(file).gettext(string.message)
        return translated if translated != string.message else None
