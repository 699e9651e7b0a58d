"""Finding the handler that the id of a button, a menu or a form names."""

from collections.abc import Callable
from inspect import signature
from typing import Any, NamedTuple, TypeVar

import discord

from bot.core.refusal import Refused, unknown_button
from bot.discord_ui.request import Handler, Request
from bot.ui.button_ids import Action, read_id, reader_of
from bot.ui.i18n import _
from bot.ui.labels import CANCEL
from bot.ui.screen import Screen, Tone, notice

H = TypeVar("H", bound=Handler[...])


class _Route(NamedTuple):
    handler: Handler[...]
    readers: list[Callable[[str], Any]]
    in_place: bool
    for_managers: bool


_routes: dict[Action, _Route] = {}


def handles(
    action: Action, *, in_place: bool = False, for_managers: bool = False
) -> Callable[[H], H]:
    """Decorate a function that takes a `Request`, and then each argument of the action's id.

    With `in_place`, the screen that it returns replaces the pressed message.
    """

    def declare(handler: H) -> H:
        if action in _routes:
            raise ValueError(f"{action} has two handlers")
        _request, *parameters = signature(handler).parameters.values()
        readers = [reader_of(parameter.annotation) for parameter in parameters]
        _routes[action] = _Route(handler, readers, in_place, for_managers)
        return handler

    return declare


async def press(request: Request, custom_id: str) -> Screen | None:
    is_tap = request.interaction.type is discord.InteractionType.component
    if is_tap and request.app.taps.ignores(request.caller.person.id, custom_id):
        await request.reply.acknowledge()
        return None
    try:
        action, texts = read_id(custom_id)
        route = _routes[action]
        arguments = [read(text) for read, text in zip(route.readers, texts, strict=True)]
    except (KeyError, ValueError):
        raise Refused(unknown_button()) from None
    if route.for_managers:  # The permission may have gone since the button was shown.
        request.check_manager()
    screen = await route.handler(request, *arguments)
    if screen and route.in_place:
        await request.reply.update(screen)
        return None
    return screen


@handles(CANCEL, in_place=True)
async def cancel(request: Request) -> Screen:
    return notice(_("Cancelled. Nothing changed."), tone=Tone.NEUTRAL)
