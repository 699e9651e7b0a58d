"""What needs a channel's overwrites. The rest of rewards is tested in `test_loopback.py`."""

import discord


async def test_a_role_with_staff_powers_in_one_channel_is_no_reward(room):
    role = room.guild.create_role("VIP")
    overwrites = {role: discord.PermissionOverwrite(manage_messages=True)}
    room.guild.create_text_channel("lounge", overwrites=overwrites)
    await room.env.settle()
    refusal = await room.manager.slash("casino rewards", role=role, price="10")
    assert "has Manage Messages, in the server or in a channel" in refusal.text
    assert "Nothing is for sale" in (await room.alice.slash("shop")).text
