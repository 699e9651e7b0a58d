"""Users, guilds and channels, and how Discord writes them."""

import time
from unittest.mock import patch
from weakref import WeakValueDictionary

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from tests.support.loopback.errors import ApiError

LONG_AGO = "2020-01-01T00:00:00+00:00"
EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    use_application_commands=True,
).value

_now = time.time
_last_snowflake = 0


def snowflake():
    global _last_snowflake
    now = (int(_now() * 1000) - DISCORD_EPOCH) << 22
    _last_snowflake = max(now, _last_snowflake + 1)
    return _last_snowflake


def ids_dated_by(now):
    """A context in which ids follow that clock. A shoe's order depends on an id."""
    return patch.multiple(__name__, _now=now, _last_snowflake=0)


class User:
    def __init__(self, name, *, bot=False, id=None, **permissions):
        self.id = id or snowflake()
        self.name = name
        self.locale = "en-US"
        self.payload = {
            "id": str(self.id),
            "username": name,
            "global_name": name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }
        self.member = {
            "user": self.payload,
            "roles": [],
            "flags": 0,
            "joined_at": LONG_AGO,
            "permissions": str(EVERYONE | Permissions(**permissions).value),
        }


class Role:
    def __init__(self, name, position, *, managed=False, mentionable=False, **permissions):
        self.id = snowflake()
        self.name = name
        self.position = position
        self.managed = managed
        self.mentionable = mentionable
        self.permissions = Permissions(**permissions)
        self.holders = set()

    @property
    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "position": self.position,
            "managed": self.managed,
            "mentionable": self.mentionable,
            "permissions": str(self.permissions.value),
        }


class Guild:
    def __init__(self, id, name, bot):
        self.id = id
        self.name = name
        self.bot = bot
        self.has_bot = True
        self.locale = "en-US"  # Only a Community server can have another.
        self.channels = []
        self.system_channel = None
        self.roles = {}
        self.left = set()  # Each other user is a member.

    def roles_of(self, user):
        return [role for role in self.roles.values() if user in role.holders]

    def member(self, user):
        roles = [str(role.id) for role in self.roles_of(user)]
        return user.member | {"roles": user.member["roles"] + roles}

    @property
    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "roles": [
                {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE)},
                *(role.payload for role in self.roles.values()),
            ],
            "members": [self.member(self.bot)],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "member_count": 1,
            "channels": [each.payload for each in self.channels if not each.parent],
            "threads": [each.payload for each in self.channels if each.parent],
        }


class Channel:
    """A text channel, a thread (it has a parent) or a DM (it has no guild)."""

    def __init__(self, guild, parent=None, id=None):
        self.id = id or snowflake()
        self.guild = guild
        self.parent = parent
        self.denied = 0
        self.archived = False
        self.is_group = False
        self.is_out_of_reach = False  # As in a private thread, View Channel is not enough.
        self.deleted = False
        # Weak, so that the server alone decides how many messages are kept.
        self.by_id = WeakValueDictionary()
        self.by_nonce = WeakValueDictionary()

    @property
    def messages(self):
        """What everyone sees, oldest first."""
        return [each for each in self.by_id.values() if not each.ephemeral]

    @property
    def guild_id(self):
        return self.guild.id if self.guild else 0

    @property
    def permission_to_send(self):
        return "send_messages_in_threads" if self.parent else "send_messages"

    @property
    def bot_permissions(self):
        return Permissions(EVERYONE & ~(self.parent or self).denied)

    @property
    def payload(self):
        if not self.guild:
            return {"id": str(self.id), "type": 3 if self.is_group else 1, "owner_id": "1"}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "casino"}
        bot_id = str(self.guild.bot.id)
        if not self.parent:
            overwrite = {"id": bot_id, "type": 1, "allow": "0", "deny": str(self.denied)}
            return common | {"type": 0, "position": 0, "permission_overwrites": [overwrite]}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": bot_id,
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "auto_archive_duration": 60,
                "archive_timestamp": LONG_AGO,
            },
        }

    def require(self, permission):
        if not getattr(self.bot_permissions, permission):
            raise ApiError(50013)
