"""Each use of discord.py that its docs do not promise. No public call does the same.

`pyproject.toml` pins its minor version for their sake, and a test fails if one of them vanishes.
"""

from typing import Any

import discord
from discord import app_commands


def hide_voice_warnings() -> None:
    """The bot has no voice, and needs neither of the libraries that discord.py asks for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def close_session(client: discord.Client) -> None:
    """Each login opens an HTTP session, and discord.py does not close that of a failed one."""
    await client.http.close()
    client.http.connector = discord.utils.MISSING


async def gateway_limits(client: discord.Client) -> tuple[int, int, float]:
    """Return the advised number of shards, the sessions left today, and the seconds until more.

    `fetch_session_start_limits` leaves out the shards.
    """
    shards, _, limit = await client.http.get_bot_gateway()
    return shards, limit["remaining"], limit["reset_after"] / 1000


async def command_payloads(
    tree: app_commands.CommandTree[Any], translator: app_commands.Translator
) -> list[Any]:
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


async def listed_commands(client: discord.Client) -> list[Any]:
    """`CommandTree.fetch_commands` drops the fields of an Activity's entry point."""
    return list(await client.http.get_global_commands(client.application_id or 0))


async def replace_commands(client: discord.Client, payloads: list[Any]) -> list[Any]:
    """`CommandTree.sync` would leave an entry point out, which Discord refuses."""
    app_id = client.application_id or 0
    return list(await client.http.bulk_upsert_global_commands(app_id, payloads))
