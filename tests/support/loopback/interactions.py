"""One command or press, and what the bot did about it."""

import asyncio
import time

from discord import Permissions

from tests.support.loopback import components
from tests.support.loopback.errors import ApiError
from tests.support.loopback.messages import EPHEMERAL, LOADING
from tests.support.loopback.waiting import PATIENCE
from tests.support.loopback.world import EVERYONE, Channel, Role, User, snowflake

COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
CALLBACKS = {
    COMMAND: (MESSAGE, THINKING),
    PRESS: (MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, MODAL),
    SUBMIT: (MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE),
    AUTOCOMPLETE: (CHOICES,),
}
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Channel: 7, Role: 8, float: 10}


def command_data(command, values, channel, focused=None):
    """What Discord sends for a command such as "casino rules". Values give options their type."""
    users = {str(value.id): value for value in values.values() if isinstance(value, User)}
    options = [
        {
            "name": name,
            "type": OPTION_TYPES[type(value)],
            "value": str(value.id) if isinstance(value, User | Channel | Role) else value,
            "focused": name == focused,
        }
        for name, value in values.items()
    ]
    name, *subcommands = command.split()
    for type_, subcommand in enumerate(reversed(subcommands), start=1):
        options = [{"name": subcommand, "type": type_, "options": options}]
    resolved = {"users": {id: user.payload for id, user in users.items()}}
    if channel.guild:
        resolved["members"] = {id: channel.guild.member(user) for id, user in users.items()}
        for key, kind in (("channels", Channel), ("roles", Role)):
            named = [value for value in values.values() if isinstance(value, kind)]
            resolved[key] = {
                str(each.id): {"permissions": str(EVERYONE)} | each.payload for each in named
            }
    return {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}


class Interaction:
    """Await it for the first answer, or await `result()` to see past a defer."""

    def __init__(self, server, type_, user, channel, data, pressed=None):
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self.type = type_
        self.user = user
        self.channel = channel
        self.expired = False
        self.callback = None  # The first answer's type.
        self.seconds = None  # From first delivery to first answer.
        self.message = None  # The live message that the first answer made or changed.
        self.reply = None  # A copy of the first thing shown, by an answer, edit or follow-up.
        self.followups = []
        self.choices = self.modal = None
        self._server = server
        self.pressed = pressed and pressed.live
        self._delivered_at = None
        self._answered = asyncio.Event()
        self._replied = asyncio.Event()
        self._payload = self._describe(user, data)

    def __await__(self):
        return self._wait(self._answered).__await__()

    async def result(self):
        await self._wait(self._replied)
        return self.reply

    @property
    def ephemeral(self):
        return (self.reply or self.message).ephemeral

    def allow_bot(self, **permissions):
        """Before it is delivered, give the bot more than each member has."""
        allowed = int(self._payload["app_permissions"]) | Permissions(**permissions).value
        self._payload["app_permissions"] = str(allowed)

    def deliver(self):
        """Sends it to its shard, again if need be. With no session there, it is lost."""
        if self.pressed and not self._delivered_at:
            # A press carries Discord's copy of the message, not the one that the user saw.
            self._payload["message"] = self.pressed.payload
        self._delivered_at = self._delivered_at or time.perf_counter()
        self._server.gateway.dispatch(self.channel.guild_id, "INTERACTION_CREATE", self._payload)
        return self

    def answer(self, callback, body, uploads):
        if self.callback:
            raise ApiError(40060)
        seconds = time.perf_counter() - self._delivered_at
        if self.expired or seconds > self._server.answer_within:
            raise ApiError(10062)
        if callback not in CALLBACKS[self.type]:
            raise ApiError(50035, f"callback type {callback}")
        if callback == MESSAGE:
            self.message = self._show(self._server.post(self.channel, body, uploads))
        elif callback == THINKING:
            flags = (body.get("flags") or 0) & EPHEMERAL | LOADING
            self.message = self._server.post(self.channel, {"flags": flags}, {})
        elif callback == DEFERRED_UPDATE:
            self.message = self.pressed
        elif callback == UPDATE:
            self.message = self.edit(self.pressed, body, uploads)
        elif callback == MODAL:
            components.check_modal(body)
            self.modal = body
        else:
            self.choices = body["choices"]
        self.callback, self.seconds = callback, seconds
        self._answered.set()

    def edit(self, message, body, uploads):
        message.require_editable()
        message.write(body, uploads)
        return self._show(message)

    def follow_up(self, body, uploads):
        if self.message.loading and not self.message.deleted:
            message = self.edit(self.message, body, uploads)
        else:
            message = self._show(self._server.post(self.channel, body, uploads))
        self.followups.append(message)
        return message

    def _show(self, message):
        self.reply = self.reply or message.copy()
        self._replied.set()
        return message

    async def _wait(self, event):
        try:
            async with asyncio.timeout(PATIENCE):
                await event.wait()
        except TimeoutError:
            refusals = list(self._server.refusals)[-5:]
            raise TimeoutError(f"No answer to {self._payload['data']}; {refusals=}") from None
        return self

    def _installs(self, user):
        channel = self.channel
        if channel.is_group or (channel.guild and not channel.guild.has_bot):
            return {"1": str(user.id)}
        return {"0": str(channel.guild_id)}

    def _describe(self, user, data):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self._server.bot.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload,
            "app_permissions": str(self.channel.bot_permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": self._installs(user),
            "context": 0 if guild else 2 if self.channel.is_group else 1,
            "locale": user.locale,
        }
        if guild:
            place = {"guild_id": str(guild.id), "guild_locale": guild.locale}
            return payload | place | {"member": guild.member(user)}
        return payload | {"user": user.payload}
