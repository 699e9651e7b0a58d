"""Tips and the challenge, against Discord's own rules for tokens and messages."""

from tests.support.loopback.process import BotProcess
from tests.support.loopback.tables import deal, stack
from tests.support.loopback.waiting import until


async def test_a_tip_joins_the_result_after_the_tables_answer(discord, bot, casino, alice, channel):
    await stack(casino, channel, "10 6 10 10 10")
    table = await deal(discord, alice, channel)
    answer = await discord.press(alice, table, "Hit").result()
    assert "You bust" in answer.text and "is better than" not in answer.text
    await until(lambda: "Stand is better than Hit" in table.text, 30)
    assert "You bust" in table.text
    assert list(channel.by_id.values()) == [table]


async def test_a_challenge_goes_on_after_a_kill_and_is_shared_in_public(
    discord, tmp_path, alice, channel
):
    async with BotProcess(discord, tmp_path, "bot") as process:
        await process.start()
        message = (await discord.slash(alice, channel, "challenge").result()).live
        for number in range(10):
            await discord.press(alice, message, "Stand").result()
            if number == 4:
                await process.kill()
                await process.start()
            await discord.press(alice, message, "Next").result()
        assert message.ephemeral and "You got" in message.text
        shared = await discord.press(alice, message, "Share").result()
    assert not shared.ephemeral and "**Alice** got" in shared.text
    assert not discord.refusals
