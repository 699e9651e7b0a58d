"""The log, against Discord's own permissions."""

from tests.support.loopback.in_process import running
from tests.support.players import ALICE, by
from tests.support.settings import set_settings


async def test_actions_wait_while_the_bot_may_not_post_and_few_calls_are_refused(
    discord, casino, channel
):
    log = discord.add_channel(channel.guild)
    manager = discord.add_user("Manager", manage_guild=True)
    await set_settings(casino, by(ALICE, server=channel.guild.id), log_channel=log.id)
    discord.deny(log, "send_messages")
    async with running(discord, casino) as bot:
        for number in range(20):
            reason = f"{number:*<200}"
            await discord.slash(
                manager, channel, "casino grant", player=manager, amount="5", reason=reason
            )
            await bot.pass_time(2)
        await bot.pass_time(60)
    assert not log.messages
    assert 2 <= len(discord.refusals) <= 11

    discord.deny(log)
    async with running(discord, casino) as bot:
        await bot.pass_time(60)
    _, *grants = "\n".join(message.text for message in log.messages).splitlines()
    assert [int(line.split("Reason: ")[1].split("\\")[0]) for line in grants] == list(range(20))
