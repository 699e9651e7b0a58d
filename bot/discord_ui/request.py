"""What is done around each command and press, including the one error handler."""

import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeAlias

import discord

from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.core.discord_ids import created_at
from bot.core.languages import Languages
from bot.core.refusal import Refused
from bot.discord_ui.app import App, AppClient
from bot.discord_ui.failures import CALL_FAILED
from bot.discord_ui.reply import Reply
from bot.locales import language_of
from bot.ui.i18n import _, in_current_language, using
from bot.ui.numbers import notation_of
from bot.ui.refusals import explain
from bot.ui.screen import Picture, Screen, Tone, notice
from domain.economy.server_settings import DEFAULT_CURRENCY, PERSONAL, ServerSettings
from domain.errors import Refusal
from storage.db.errors import DatabaseProblem, RejectedRow
from storage.db.writer import Repeated

P = ParamSpec("P")
Interaction: TypeAlias = discord.Interaction[AppClient]
# A handler returns a screen for its user alone, or else it replies by itself.
Handler: TypeAlias = Callable[Concatenate["Request", P], Coroutine[Any, Any, Screen | None]]
Send: TypeAlias = Callable[[Screen], Awaitable[int]]

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Request:
    app: App
    interaction: Interaction
    caller: Caller
    reply: Reply

    @property
    def casino(self) -> Casino:
        return self.app.casino

    async def settings(self) -> ServerSettings:
        return await self.casino.settings(self.caller.server_id)

    @contextmanager
    def in_public(self, settings: ServerSettings) -> Iterator[Send]:
        """Yield how to reply in public, and write in the server's language meanwhile.

        The reply stays private if the server keeps public replies to other channels.
        """
        is_allowed = settings.allows_channel(self.caller.channel_id, self.caller.parent_id)
        if settings.quiet_elsewhere and not is_allowed:
            yield self.reply.private
        else:
            with self.in_servers_language(settings):
                yield self.reply.public

    def in_servers_language(self, settings: ServerSettings) -> AbstractContextManager[None]:
        """Where there is no casino, the user's own language serves."""
        is_personal = self.caller.server_id == PERSONAL
        return using(self.reply.language if is_personal else language_of(settings.language))

    async def update(self, settings: ServerSettings, render: Callable[[], Screen]) -> None:
        """Change the pressed message, which may be either public or private."""
        message = self.interaction.message
        is_private = message and message.flags.ephemeral
        with nullcontext() if is_private else self.in_servers_language(settings):
            await self.reply.update(render())

    async def draw(self, chart: Callable[[], Picture]) -> Picture | None:
        """Draw a chart in a worker, so that no table waits for it, unless it could not be sent."""
        if not self.reply.permissions.attach_files:
            return None
        job = in_current_language(chart)
        return await self.casino.queues.charts.run(self.caller.queue_owner, job)

    async def explain(self, refusal: Refusal) -> str:
        """A refusal that has its sentence costs no query, so a flood of them is cheap."""
        currency = DEFAULT_CURRENCY
        if not isinstance(refusal, Refused):
            with suppress(DatabaseProblem):
                currency = (await self.settings()).currency
        return explain(refusal, currency)

    @property
    def filled_in(self) -> dict[str, str]:
        """The text of each field of a form, by its id. Picked values have spaces between."""
        data: Any = self.interaction.data
        controls = [label["component"] for label in data["components"]]
        return {
            each["custom_id"]: each.get("value") or " ".join(each.get("values") or ())
            for each in controls
        }

    @property
    def chosen(self) -> list[str]:
        """The values that the user picked, if this request is a menu's."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def shown_version(self) -> int:
        """The version of its game that the pressed message shows, which is its first part's id."""
        assert self.interaction.message
        return getattr(next(iter(self.interaction.message.components), None), "id", None) or 0

    @property
    def is_manager(self) -> bool:
        allowed = self.interaction.permissions
        return self.caller.server_id != PERSONAL and (allowed.manage_guild or allowed.administrator)

    def check_may_attach(self) -> None:
        if not self.reply.permissions.attach_files:
            raise Refused(_("I may not attach files here. Try another channel, or ask a manager."))

    def check_manager(self) -> None:
        """A command's default permission is only a default: a server can open it to anyone."""
        self.caller.check_in_server()
        if not self.is_manager:
            raise Refused(_("That needs the Manage Server permission. Ask someone who has it."))

    def check_moderator(self) -> None:
        self.caller.check_in_server()
        if not (self.is_manager or self.interaction.permissions.moderate_members):
            raise Refused(
                _(
                    "That needs the Moderate Members permission (shown as Timeout Members) or "
                    "Manage Server. Ask someone who has one."
                )
            )


def person_of(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name, user.bot)


def caller_of(interaction: Interaction) -> Caller:
    """Where the bot came with a user's own install, the place has no casino of its own."""
    server_id = interaction.guild_id if _is_installed_in_server(interaction) else None
    user = interaction.user
    joined_at = getattr(user, "joined_at", None)
    language = language_of(interaction.locale.value)
    return Caller(
        interaction.id,
        server_id or PERSONAL,
        interaction.channel_id or 0,
        person_of(user),
        getattr(interaction.channel, "parent_id", None),
        is_guest=server_id != interaction.guild_id or interaction.context.private_channel,
        role_ids=tuple(role.id for role in getattr(user, "roles", ())),
        created_at=created_at(user.id),
        joined_at=joined_at and joined_at.timestamp(),
        language=language.code,
        notation=notation_of(language),
    )


def _is_installed_in_server(interaction: Interaction) -> bool:
    """A bystander's press on a message names neither kind of install."""
    if interaction.is_guild_integration() or interaction.is_user_integration():
        return interaction.is_guild_integration()
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


async def serve(
    interaction: Interaction, handler: Handler[P], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    app, started = interaction.client.app, time.perf_counter()
    now = app.casino.clock.now()
    caller = caller_of(interaction)
    reply = Reply(interaction, now)
    request, outcome = Request(app, interaction, caller, reply), "done"
    app.requests.adopt_current()
    with using(reply.language), closing(reply):
        try:
            app.rate_limiter.check(caller.person.id, now)
            if locale := interaction.guild_locale:
                await app.casino[Languages].adopt(caller.server_id, language_of(locale.value).code)
            if screen := await handler(request, *args, **kwargs):
                await reply.private(screen)
        except Exception as error:
            outcome = await _handle(error, request)
    if app.on_served:
        app.on_served(outcome, time.perf_counter() - started, reply.was_deferred)
    await reply.delete_placeholder()


async def _handle(error: Exception, request: Request) -> str:
    """Tell the user what went wrong. Return the outcome, for the metrics."""
    reply = request.reply
    if isinstance(error, Repeated):
        return "repeated"  # Only its first delivery is answered.
    if isinstance(error, Refusal):
        ways_out = error.ways_out if isinstance(error, Refused) else ()
        await _tell(reply, notice(await request.explain(error), *ways_out, tone=Tone.WAITING))
        return "refused"
    if isinstance(error, DatabaseProblem) and not isinstance(error, RejectedRow):
        request.app.uptime.interrupt(request.caller.server_id)
    # A traceback adds nothing to these, and they come in floods.
    is_plain = isinstance(error, (DatabaseProblem, *CALL_FAILED))
    log.error(
        "Interaction %s failed: %r",
        reply.interaction.id,
        error,
        exc_info=None if is_plain else error,
    )
    words = _(
        "Something went wrong on my side. Your chips are safe: a move counts whole or not at all. "
        "Try again, or type /blackjack to see your hand."
    )
    await _tell(reply, notice(words, tone=Tone.LOSS))
    return "failed"


async def _tell(reply: Reply, screen: Screen) -> None:
    try:
        await reply.private(screen)
    except CALL_FAILED as error:
        log.warning("Interaction %s could not be answered: %s", reply.interaction.id, error)
