"""A restored hand whose message has moved on, because play continued after the backup."""

import asyncio

from tests.support.command_line import blackjack
from tests.support.loopback.in_process import running
from tests.support.loopback.tables import cards_of, deal, nets_of, stack, worth


async def test_its_player_gets_it_back_by_typing_the_command(
    discord, casino, database_url, alice, channel, tmp_path, monkeypatch
):
    await stack(casino, channel, "10 10 5 9 5")
    async with running(discord, casino) as bot:
        table = await deal(discord, alice, channel)
        await bot.quiet()
        await casino.database.backup(tmp_path / "copy.db")
        await discord.press(alice, table, "Stand").result()
        assert nets_of(table) == {"Alice": "-100"}
    monkeypatch.setenv("DATABASE_URL", database_url)
    assert (await asyncio.to_thread(blackjack, "restore", "copy.db"))[0] == 0

    async with running(discord, casino) as bot:
        await bot.pass_time(1)
        table = await deal(discord, alice, channel)
        assert len(cards_of(table)["Alice"]) == 2
        await discord.press(alice, table, "Hit").result()
        await discord.press(alice, table, "Stand").result()
    assert nets_of(table) == {"Alice": "+100"}
    assert await worth(casino, channel, alice) == 1100
