"""Points discord.py at the loopback, from outside the product."""

from contextlib import contextmanager
from unittest.mock import patch

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState
from yarl import URL

HOST = "127.0.0.1"


def gateway_url(port):
    return f"ws://{HOST}:{port}/"


@contextmanager
def redirected(port):
    """Webhooks share `Route` with REST, and the loopback itself names the resume URL."""
    make_state = ConnectionState.__init__

    def make_impatient_state(self, **options):
        make_state(self, **options | {"guild_ready_timeout": 0.05})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    with (
        patch.object(Route, "BASE", f"http://{HOST}:{port}/api/v10"),
        patch.object(discord.Asset, "BASE", f"http://{HOST}:{port}/cdn"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", URL(gateway_url(port))),
        patch.object(discord.Client, "before_identify_hook", identify_at_once),
        patch.object(ConnectionState, "__init__", make_impatient_state),
    ):
        yield
