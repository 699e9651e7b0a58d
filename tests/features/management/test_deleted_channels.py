from tests.support.loopback.in_process import running
from tests.support.players import ALICE, by
from tests.support.settings import set_settings


async def test_a_channel_deleted_while_the_bot_was_down_leaves_the_list(discord, casino, channel):
    server_id, gone = channel.guild.id, discord.add_channel(channel.guild)
    manager = by(ALICE)._replace(server_id=server_id)
    await set_settings(casino, manager, channels=(gone.id, channel.id))
    discord.delete_channel(gone)
    async with running(discord, casino) as bot:
        await bot.quiet()
    assert (await casino.settings(server_id)).channels == (channel.id,)
