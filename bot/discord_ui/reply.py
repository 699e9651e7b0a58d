"""Answering an interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.core.discord_ids import created_at
from bot.core.refusal import Refused
from bot.discord_ui.app import AppClient
from bot.discord_ui.failures import ALREADY_ANSWERED, CALL_FAILED, is_upload_refused
from bot.discord_ui.layout import modal_of, to_edit, to_send
from bot.locales import language_of
from bot.ui.i18n import _, using
from bot.ui.screen import Download, Form, Screen, notice

T = TypeVar("T")
File = TypeVar("File")

log = logging.getLogger(__name__)

# A form is submitted from a message, so its answer follows the same rules as a button's.
PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
DEFER_AFTER_SECONDS = 1.5
_LEAST_PATIENCE = 0.25  # The host's clock may be ahead of Discord's.


class Reply:
    def __init__(self, interaction: discord.Interaction[AppClient], now: float) -> None:
        self.interaction = interaction
        self.received_at = now
        self.language = language_of(interaction.locale.value)
        self.pressed_id = interaction.message.id if interaction.message else 0  # 0 for a command.
        age = now - created_at(interaction.id)
        self._links = interaction.client.app.links
        self._is_press = interaction.type in PRESSES
        self._lock = asyncio.Lock()  # An interaction has only one first answer.
        self._has_placeholder = self._must_delete_placeholder = self._was_answered_unseen = False
        self._follow_ups: list[int] = []
        self._deferring: asyncio.Task[None] | None = None
        patience = min(max(DEFER_AFTER_SECONDS - age, _LEAST_PATIENCE), DEFER_AFTER_SECONDS)
        self._alarm = asyncio.get_running_loop().call_later(patience, self._defer_now)

    @property
    def permissions(self) -> discord.Permissions:
        """The bot's permissions in this channel. In a DM it has them all."""
        interaction = self.interaction
        return interaction.app_permissions if interaction.guild_id else discord.Permissions.all()

    @property
    def may_post(self) -> bool:
        """Whether the bot could send a message here that answers nothing."""
        allowed, in_thread = self.permissions, isinstance(self.interaction.channel, discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return allowed.view_channel and may_send

    @property
    def was_deferred(self) -> bool:
        return self._deferring is not None

    def close(self) -> None:
        self._alarm.cancel()
        # An interaction is in a cycle, so its largest part would wait for the garbage collector.
        self.interaction.message = None

    async def form(self, form: Form) -> None:
        """Open a form. It can only be a first answer, so it is too late after a defer."""
        async with self._lock:
            if self._is_answered:
                raise Refused(_("I was too slow to open the form. Press the button again."))
            await self.interaction.response.send_modal(modal_of(form))

    async def private(self, screen: Screen) -> int:
        """Send a message that only this user sees, and return its id."""
        if any(isinstance(part, Download) for part in screen.parts):
            await self.acknowledge()  # An upload would count towards the three seconds.
        async with self._lock:
            if message_id := await self._send_first(screen, ephemeral=True):
                return message_id
            if not self._has_placeholder:
                return await self._follow_up(screen, ephemeral=True)
            message_id = await self._edit_original(screen)
            self._has_placeholder = False
            return message_id

    async def public(self, screen: Screen) -> int:
        """Send a message that the channel sees, and return its id."""
        async with self._lock:
            if message_id := await self._send_first(screen, ephemeral=False):
                return message_id
            if not self._has_placeholder:
                return await self._follow_up(screen, ephemeral=False)
            # A follow-up would fill the private placeholder, and so stay private.
            with using(self.language):
                await self._edit_original(notice(_("Here it comes.")))
            message_id = await self._follow_up(screen, ephemeral=False)
            self._has_placeholder, self._must_delete_placeholder = False, True
            return message_id

    async def delete_placeholder(self) -> None:
        """Delete the private placeholder that `public` left, once no table's lock is held."""
        if self._must_delete_placeholder:
            with suppress(*CALL_FAILED):
                await self.interaction.delete_original_response()

    async def update(self, screen: Screen) -> None:
        """Change the message that was pressed."""
        async with self._lock:
            if not self._is_answered:
                try:
                    await self.interaction.response.edit_message(**to_edit(screen, self._links))
                    return
                except discord.HTTPException as error:
                    if await self._earlier_answer(error):
                        raise
            await self._edit_original(screen)

    async def edit(self, message_id: int, screen: Screen) -> None:
        """Change a message that this reply has shown. It works for as long as the token lives."""
        if message_id in self._follow_ups:
            await self.interaction.followup.edit_message(message_id, **to_edit(screen, self._links))
        else:
            await self.update(screen)

    async def acknowledge(self) -> None:
        """Stop Discord's clock. A command's placeholder is private, since a refusal may follow."""
        async with self._lock:
            if not self._is_answered:
                try:
                    await self.interaction.response.defer(ephemeral=True)
                    self._has_placeholder = not self._is_press
                except CALL_FAILED as error:
                    log.warning("Could not acknowledge an interaction: %s", error)

    @property
    def _is_answered(self) -> bool:
        return self._was_answered_unseen or self.interaction.response.is_done()

    def _defer_now(self) -> None:
        if not self._is_answered:
            self._deferring = asyncio.create_task(self.acknowledge())

    async def _send_first(self, screen: Screen, *, ephemeral: bool) -> int | None:
        """Return the new message's id, or None if something else was the first answer."""
        if self._is_answered:
            return None
        try:
            response = await self.interaction.response.send_message(
                **to_send(screen, self._links), ephemeral=ephemeral
            )
        except discord.HTTPException as error:
            sent = await self._earlier_answer(error)
            return sent.id if sent and sent.flags.ephemeral == ephemeral else None
        return response.message_id or (await self.interaction.original_response()).id

    async def _earlier_answer(self, error: discord.HTTPException) -> discord.Message | None:
        """Return the message made by an earlier call that seemed to fail, but got through.

        Any other error is raised again.
        """
        if error.code != ALREADY_ANSWERED:
            raise error
        original = await self.interaction.original_response()
        self._was_answered_unseen, self._has_placeholder = True, original.flags.loading
        return None if self._has_placeholder or original.id == self.pressed_id else original

    async def _edit_original(self, screen: Screen) -> int:
        return (await self.interaction.edit_original_response(**to_edit(screen, self._links))).id

    async def _follow_up(self, screen: Screen, *, ephemeral: bool) -> int:
        message: discord.WebhookMessage = await self.interaction.followup.send(
            **to_send(screen, self._links), ephemeral=ephemeral, wait=True
        )
        self._follow_ups.append(message.id)
        return message.id


async def send_with(
    file: File | None,
    screen: Callable[[File | None], Screen],
    send: Callable[[Screen], Awaitable[T]],
) -> T:
    """Send the screen with its file, or without it if Discord refuses the upload."""
    if file:
        try:
            return await send(screen(file))
        except discord.HTTPException as error:
            if not is_upload_refused(error):
                raise
    return await send(screen(None))
