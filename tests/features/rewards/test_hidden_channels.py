"""The bot cannot check a role in a channel that it cannot view, so a manager must confirm."""

import pytest


@pytest.fixture
def hide(discord, place):
    def hide():
        hidden = discord.add_channel(place.guild)
        discord.deny(hidden, "view_channel")
        return hidden

    return hide


async def test_a_new_reward_waits_for_a_confirmation(discord, bot, place, hide, channel):
    hidden, titles = hide(), ("week_role", "tournament_role", "season_role")
    options = {title: discord.add_role(place.guild, title, 2) for title in titles}
    options |= {"role": place.vip, "price": "1,000,000,000", "days": 3650, "channel": channel}
    question = await place.say(place.manager, "casino rewards", **options)
    assert f"I cannot view <#{hidden.id}>" in question.text
    assert (await bot.casino.settings(place.guild.id)).rewards.role_ids == []
    answer = await discord.press(place.manager, question, "Confirm").result()
    assert "### Rewards" in answer.text
    assert "costs 1,000,000,000 chips for 3,650 days" in answer.text
    rewards = (await bot.casino.settings(place.guild.id)).rewards
    assert dict(rewards.titles) == {title[:-5]: options[title].id for title in titles}
    assert rewards.channel_id == channel.id


@pytest.mark.parametrize("what", ["channels", "rewards"])
async def test_it_asks_again_if_what_it_showed_has_changed(
    discord, bot, place, hide, channel, what
):
    hide()
    question = await place.say(place.manager, "casino rewards", week_role=place.vip)
    changed = hide() if what == "channels" else channel
    if what == "rewards":
        await place.set_up(channel=channel)
    again = await discord.press(place.manager, question, "Confirm").result()
    assert "Something has changed" in again.text
    assert f"<#{changed.id}>" in again.text
    assert (await bot.casino.settings(place.guild.id)).rewards.role_ids == []
    await discord.press(place.manager, again, "Confirm").result()
    assert (await bot.casino.settings(place.guild.id)).rewards.role_ids == [place.vip.id]


async def test_a_confirmation_checks_the_manager_and_the_role_again(discord, bot, place, hide):
    hide()
    question = await place.say(place.manager, "casino rewards", week_role=place.vip)
    place.vip.permissions.kick_members = True
    discord.update_role(place.guild, place.vip)
    refusal = await discord.press(place.manager, question, "Confirm").result()
    assert "has Kick Members" in refusal.text
    place.manager.member["permissions"] = "0"
    refusal = await discord.press(place.manager, question, "Confirm").result()
    assert "needs the Manage Server" in refusal.text


async def test_a_channel_that_is_hidden_later_breaks_no_shop(bot, place, hide, alice):
    await place.set_up(role=place.vip, price="400")
    hide()
    assert "### Rewards" in await place.set_up(role=place.vip, price="300")
    assert "You paid 300" in await place.buy()
    assert place.vip.holders == {alice}
