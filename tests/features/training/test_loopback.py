"""Tips and the challenge, against Discord's own rules for tokens and messages."""

from tests.support.loopback.process import BotProcess
from tests.support.loopback.tables import deal, stack
from tests.support.loopback.waiting import until


async def test_a_tip_is_a_private_follow_up_after_the_tables_answer(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "10 6 10 10 10")
    press = discord.press(alice, await deal(discord, alice, channel), "Hit")
    assert "You bust" in (await press.result()).text
    await until(lambda: press.followups, 30)
    (tip,) = press.followups
    assert tip.ephemeral and "Stand is better than Hit" in tip.text
    assert len(channel.messages) == 1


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
