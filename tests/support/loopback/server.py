"""The loopback Discord, as a test drives it."""

import math
from collections import deque
from contextlib import AsyncExitStack
from itertools import chain, repeat
from weakref import WeakValueDictionary

from aiohttp import web
from discord import Permissions

from tests.support.loopback.errors import ApiError
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.interactions import (
    AUTOCOMPLETE,
    COMMAND,
    PRESS,
    SUBMIT,
    Interaction,
    command_data,
)
from tests.support.loopback.limits import NoLimits
from tests.support.loopback.messages import EPHEMERAL, LOADING, Message
from tests.support.loopback.redirect import HOST, gateway_url, redirected
from tests.support.loopback.routes import ROUTES
from tests.support.loopback.transport import API, handler
from tests.support.loopback.world import Channel, Guild, Role, User

FIRST_GUILD_MS = 10**11


class Loopback:
    """`keep` bounds memory: older interactions and messages last only while a test holds them.

    `answer_within=3` enforces Discord's deadline. It is off so that a busy machine fails no test.
    `limits=RateLimits()` turns on Discord's rate limits and its latency.
    """

    token = "loopback.not-a-real.token"

    def __init__(self, *, shard_count=1, keep=None, answer_within=math.inf, limits=None):
        self.shard_count = shard_count
        self.answer_within = answer_within
        self.limits = limits or NoLimits()
        self.on_call = lambda method, path, body: None  # It may raise an ApiError.
        self.fault = lambda method, path: None  # Replace it with one that may return a Fault.
        self.watch = lambda message: None  # Replace it to see each state of each later message.
        self.refusals = deque(maxlen=keep)
        self.syncs = []
        self.guild_commands = {}
        self.application = {}  # Add the settings that a host made in the Developer Portal.
        self.session_limit = {}
        self.emojis = {}
        self.users = {}
        self.guilds = {}
        self.channels = {}
        self.interactions = WeakValueDictionary()
        self.bot = self.add_user("Blackjack", bot=True)
        self.gateway = Gateway(self)
        self._kept = deque(maxlen=keep)
        self._cleanup = AsyncExitStack()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/", self.gateway.serve)
        for method, path, route in ROUTES:
            app.router.add_route(method, API + path, handler(self, route))
        app.on_shutdown.append(lambda _: self.gateway.close())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        self._cleanup.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, HOST, 0, backlog=4096).start()
        self.port = runner.addresses[0][1]
        self.gateway_url = gateway_url(self.port)
        self._cleanup.enter_context(redirected(self.port))
        return self

    async def __aexit__(self, *_):
        await self._cleanup.aclose()

    def add_user(self, name, *, bot=False, **permissions):
        """A member of every guild, with extra permissions such as `manage_guild=True`."""
        user = User(name, bot=bot, **permissions)
        self.users[user.id] = user
        return user

    def add_guild(self, name="Casino", *, shard=0):
        # An id's time decides its shard, so guilds are dated to order.
        turn = FIRST_GUILD_MS // self.shard_count + len(self.guilds)
        guild = Guild((turn * self.shard_count + shard) << 22, name, self.bot)
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild.id, "GUILD_CREATE", guild.payload)
        return guild

    def add_channel(self, guild, *, parent=None, id=None):
        """A text channel; with a parent, a thread; with None for the guild, a DM."""
        channel = Channel(guild, parent, id)
        self.channels[channel.id] = channel
        if guild:
            guild.channels.append(channel)
        self._announce(channel, "CREATE")
        return channel

    def add_role(self, guild, name, position, *holders, **details):
        """`details` are `managed`, and permissions such as `manage_roles=True`."""
        role = Role(name, position, **details)
        role.holders.update(holders)
        guild.roles[role.id] = role
        self.update_role(guild, role, "CREATE")
        if self.bot in holders:  # A bot hears of its own roles without the members intent.
            member = guild.member(self.bot) | {"guild_id": str(guild.id)}
            self.gateway.dispatch(guild.id, "GUILD_MEMBER_UPDATE", member)
        return role

    def update_role(self, guild, role, change="UPDATE"):
        """Tell the bot what a test has changed in a role."""
        data = {"guild_id": str(guild.id), "role": role.payload}
        self.gateway.dispatch(guild.id, f"GUILD_ROLE_{change}", data)

    def delete_role(self, guild, role):
        del guild.roles[role.id]
        data = {"guild_id": str(guild.id), "role_id": str(role.id)}
        self.gateway.dispatch(guild.id, "GUILD_ROLE_DELETE", data)

    def slash(self, user, channel, command, /, *, deliver=True, **options):
        data = command_data(command, options, channel)
        return self._start(Interaction(self, COMMAND, user, channel, data), deliver)

    def autocomplete(self, user, channel, command, /, **options):
        """The last option is the one being typed."""
        data = command_data(command, options, channel, focused=list(options)[-1])
        return self._start(Interaction(self, AUTOCOMPLETE, user, channel, data), deliver=True)

    def press(self, user, message, label, *, deliver=True):
        """For a screen that lags behind, pass an earlier `message.copy()`."""
        assert label in message.buttons, f"No {label} button on {message}"
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return self._start(Interaction(self, PRESS, user, message.channel, data, message), deliver)

    def choose(self, user, message, *labels, deliver=True):
        """Pick from the menu that has these labels."""
        custom_ids, values = zip(*(message.choices[label] for label in labels), strict=True)
        data = {"component_type": 3, "custom_id": custom_ids[0], "values": list(values)}
        return self._start(Interaction(self, PRESS, user, message.channel, data, message), deliver)

    def submit(self, press, *texts, deliver=True):
        """Fill in the modal that answered a press. Any further lines are left empty."""
        components = []
        for label, text in zip(press.modal["components"], chain(texts, repeat("")), strict=False):
            id = 2 * len(components) + 1
            field = {
                "type": 4,
                "id": id + 1,
                "custom_id": label["component"]["custom_id"],
                "value": text,
            }
            components.append({"type": label["type"], "id": id, "component": field})
        data = {"custom_id": press.modal["custom_id"], "components": components}
        submit = Interaction(self, SUBMIT, press.user, press.channel, data, press.pressed)
        return self._start(submit, deliver)

    def add_group_dm(self):
        """A place that only a user's own install of the app can reach."""
        channel = self.add_channel(None)
        channel.is_out_of_reach = channel.is_group = True
        return channel

    def post(self, channel, body, uploads, id=None):
        """Makes a message of the bot's."""
        if channel.deleted:
            raise ApiError(10003)
        flags = (body.get("flags") or 0) & (EPHEMERAL | LOADING)
        message = Message(channel, self.bot, flags, self.watch, id)
        if not message.loading:
            message.write(body, uploads)
        channel.by_id[message.id] = message
        self._kept.append(message)
        return message

    def deny(self, channel, *permissions):
        """Sets what the bot may not do in a channel and its threads. None named restores all."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True)).value
        self._announce(channel, "UPDATE")

    def archive(self, thread):
        thread.archived = True
        self._announce(thread, "UPDATE")

    def delete_channel(self, channel):
        for thread in [each for each in channel.guild.channels if each.parent is channel]:
            self.delete_channel(thread)
        channel.deleted = True
        channel.guild.channels.remove(channel)
        del self.channels[channel.id]
        self._announce(channel, "DELETE")

    def remove_bot(self, guild):
        guild.has_bot = False
        self.gateway.dispatch(guild.id, "GUILD_DELETE", {"id": str(guild.id)})

    def expire_tokens(self):
        for interaction in self.interactions.values():
            interaction.expired = True

    def _start(self, interaction, deliver):
        self.interactions[interaction.token] = interaction
        self._kept.append(interaction)
        return interaction.deliver() if deliver else interaction

    def _announce(self, channel, change):
        if channel.guild and channel.guild.has_bot:
            kind = "THREAD" if channel.parent else "CHANNEL"
            self.gateway.dispatch(channel.guild.id, f"{kind}_{change}", channel.payload)
