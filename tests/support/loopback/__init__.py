"""A small Discord on 127.0.0.1, for races, kills, faults and benchmarks.

    from tests.support.loopback.process import BotProcess
    from tests.support.loopback.server import Loopback

    async with Loopback() as discord, BotProcess(discord, tmp_path, "bot") as bot:
        alice, channel = discord.add_user("Alice"), discord.add_channel(discord.add_guild())
        await bot.start()
        dealt = await discord.slash(alice, channel, "blackjack", bet="50")
        presses = [discord.press(alice, dealt.message, "Stand") for _ in range(50)]
        await asyncio.gather(*presses)
        await bot.kill()

While a `Loopback` is open, discord.py in the same process talks to it too.
"""
