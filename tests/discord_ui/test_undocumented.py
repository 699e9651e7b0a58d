"""What we use of discord.py without its promise is still there, and still does its job."""

import re
from pathlib import Path

from discord import Client, Intents, VoiceClient, voice_client

import bot as package
from bot.discord_ui import undocumented
from bot.discord_ui.command_tree import Translator


def test_the_switches_of_the_voice_warnings_exist():
    assert re.search(r"warn_nacl.*warn_dave", Path(voice_client.__file__).read_text(), re.S)
    undocumented.hide_voice_warnings()
    assert not (VoiceClient.warn_nacl or VoiceClient.warn_dave)


async def test_commands_can_be_written_listed_and_replaced(bot):
    payloads = await undocumented.command_payloads(bot.tree, Translator())
    (daily,) = [each for each in payloads if each["name"] == "daily"]
    assert "de" in daily["description_localizations"]
    await undocumented.replace_commands(bot, [daily])
    assert [each["name"] for each in await undocumented.listed_commands(bot)] == ["daily"]


async def test_the_gateway_gives_its_limits(discord, bot):
    discord.session_limit = {"remaining": 7, "reset_after": 1500}
    assert await undocumented.gateway_limits(bot) == (1, 7, 1.5)


async def test_a_client_can_log_in_again_after_its_session_is_closed(discord):
    async with Client(intents=Intents.none()) as client:
        await client.login(discord.token)
        first = client.http.connector
        await undocumented.close_session(client)
        await client.login(discord.token)
        assert first.closed
        assert not client.http.connector.closed


def test_no_other_file_reaches_into_the_http_client_or_a_private_attribute():
    reaching = re.compile(r"\.http\b|(?<!self)(?<!super\(\))\._(roles|state|connection)\b")
    files = Path(package.__file__).parent.rglob("*.py")
    assert [file.name for file in files if reaching.search(file.read_text("utf-8"))] == [
        "undocumented.py"
    ]
