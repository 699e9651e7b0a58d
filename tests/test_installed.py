"""The installed command has all that it needs. `.ci/run` also runs this against the wheel."""

import asyncio

from bot.hosting.opening import open_casino
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import deal, stack
from tests.support.loopback.waiting import until


async def play_a_hand(folder):
    async with Loopback() as discord, BotProcess(discord, folder, "bot") as bot:
        channel = discord.add_channel(discord.add_guild())
        player = discord.add_user("João", manage_guild=True)
        player.locale = channel.guild.locale = "pt-BR"
        await bot.start()
        await discord.slash(player, channel, "casino style", style="picture").result()
        async with open_casino(f"sqlite:///{folder / 'casino.db'}") as casino:
            await stack(casino, channel, "10 10 10 6 9")
        table = await deal(discord, player, channel, "1.000")
        await discord.press(player, table, "Parar").result()
        await until(lambda: "De novo" in table.buttons)  # The dealer's frame comes first.
        return table


def test_a_hand_is_played_in_portuguese(tmp_path):
    table = asyncio.run(play_a_hand(tmp_path))
    assert "Você ganhou 1.000." in table.text
    assert "**2.000 fichas**" in table.text
    assert list(table.files) == ["table.jpg"]
