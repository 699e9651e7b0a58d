"""Finding the handler that the id of a button, a menu or a form names."""

from collections.abc import Callable
from functools import partial
from inspect import signature

import discord

from bot.core.refusal import Refused, unknown_button
from bot.discord_ui.request import Handler, Request
from bot.ui.button_ids import Action, read_id, reader_of
from bot.ui.i18n import _
from bot.ui.labels import CANCEL
from bot.ui.screen import Tone, notice


class ButtonHandler:
    def __init__(self, action: Action, run: Handler[...]) -> None:
        self.action, self.run = action, run
        _request, *parameters = signature(run).parameters.values()
        self.readers = [reader_of(parameter.annotation) for parameter in parameters]


def handles(action: Action) -> Callable[[Handler[...]], ButtonHandler]:
    """Decorate a function that takes a `Request`, and then each argument of the action's id."""
    return partial(ButtonHandler, action)


@handles(CANCEL)
async def _cancel(request: Request) -> None:
    await request.reply.update(notice(_("Cancelled. Nothing changed."), tone=Tone.NEUTRAL))


class Router:
    def __init__(self) -> None:
        self._handlers = {CANCEL: _cancel}

    def add(self, handler: ButtonHandler) -> None:
        if self._handlers.setdefault(handler.action, handler) is not handler:
            raise ValueError(f"{handler.action} has two handlers")

    async def press(self, request: Request, custom_id: str) -> None:
        is_tap = request.interaction.type is discord.InteractionType.component
        if is_tap and request.app.taps.ignores(request.caller.person.id, custom_id):
            await request.reply.acknowledge()
            return
        try:
            action, texts = read_id(custom_id)
            handler = self._handlers[action]
            arguments = [read(text) for read, text in zip(handler.readers, texts, strict=True)]
        except (KeyError, ValueError):
            raise Refused(unknown_button()) from None
        await handler.run(request, *arguments)
