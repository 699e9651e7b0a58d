"""The installed command has all that it needs. `.ci/run` also runs this against the wheel."""

import asyncio

from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback


async def play_a_hand(folder):
    async with Loopback() as discord, BotProcess(discord, folder, "bot") as bot:
        channel = discord.add_channel(discord.add_guild())
        player = discord.add_user("João", manage_guild=True)
        player.locale = channel.guild.locale = "pt-BR"
        await bot.start()
        await discord.slash(player, channel, "casino style", style="picture").result()
        table = await discord.slash(player, channel, "blackjack", bet="1.000").result()
        for label in ("Sem seguro", "Parar"):
            if label in table.buttons:
                table = await discord.press(player, table, label).result()
        return table


def test_a_hand_is_played_in_portuguese(tmp_path):
    table = asyncio.run(play_a_hand(tmp_path))
    assert "**João** · aposta 1.000" in table.text
    assert "De novo" in table.buttons
    assert list(table.files) == ["table.jpg"]
