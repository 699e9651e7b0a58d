"""Who gets a winner's role when settings change, or members come and go."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from bot.features.management.service import Management
from bot.features.rewards.service.awards import Awards
from bot.features.rewards.service.role_grants import CallResult
from domain.economy.accounts import HOUR
from domain.economy.calendar import Calendar
from domain.economy.rewards import Rewards, Title
from domain.moves import Move
from storage.awards import AwardId
from storage.tables import TOURNAMENT, TableId
from tests.features.rewards.steps import end_week, on_role_calls, skip, win
from tests.support.loopback.errors import Fault
from tests.support.players import ALICE, SERVER, by, deal, play
from tests.support.stacking import stack_table


async def end_season(bot, place):
    await place.confirm("casino season")
    await bot.pass_time(2)


async def take(place, player, amount):
    await place.say(place.manager, "casino take", player=player, amount=amount, reason="Test")


async def test_raising_the_starting_chips_does_not_unseat_a_champion(
    discord, bot, place, alice, channel
):
    await place.set_up(season_role=place.vip, channel=channel)
    await win(discord, bot, channel, alice, "100")
    await place.say(place.manager, "casino economy", starting_chips="5k")
    await take(place, discord.add_user("Latecomer"), "100")  # They have most, but have lost.
    await end_season(bot, place)
    assert place.vip.holders == {alice}
    assert channel.messages[-1].text.endswith("season 1\n🥇 **Alice** finished with 1,150 chips.")
    await take(place, alice, "100")
    await end_season(bot, place)
    assert not place.vip.holders


async def test_lowering_the_starting_chips_crowns_no_loser(bot, place, alice):
    await place.set_up(season_role=place.vip)
    await take(place, alice, "100")
    await place.say(place.manager, "casino economy", starting_chips="100")
    await end_season(bot, place)
    assert (await bot.casino.settings(place.guild.id)).season == 2
    assert not place.vip.holders


@pytest.mark.parametrize(("zone", "hours"), [("Asia/Tokyo", -9), ("America/Lima", 5)])
async def test_the_weeks_award_follows_the_time_zone(
    discord, bot, place, alice, channel, clock, zone, hours
):
    await place.set_up(week_role=place.vip)
    await win(discord, bot, channel, alice, "100")
    await place.say(place.manager, "casino economy", timezone=zone)
    ends = Calendar().start_of_week(Calendar().week(clock.time) + 1) + hours * HOUR
    await skip(bot, ends - clock.time - 60)
    assert not place.vip.holders
    await bot.pass_time(70)
    assert place.vip.holders == {alice}


async def test_a_week_is_announced_once_if_the_time_zone_moves_west_meanwhile(casino, clock):
    async def edit(**changes):
        await casino[Management].edit(by(ALICE), lambda settings: replace(settings, **changes))

    async def announce(channel_id, news):
        announced.append(news.number)
        await edit(timezone=ZoneInfo("America/New_York"))
        return CallResult.DONE

    announced, week = [], Calendar().week(clock.time)
    await edit(rewards=Rewards(channel_id=5))
    await play(casino, await deal(casino, "10 10 10 9"), Move.STAND)
    clock.time = Calendar().start_of_week(week + 1)
    for _ in range(12):
        await casino[Awards].schedule(announce, None).serve(AwardId(SERVER, Title.WEEK), None)
        clock.time += HOUR
    assert announced == [week]


async def test_the_role_goes_to_the_best_who_has_not_left(discord, bot, place, alice, channel):
    bob = discord.add_user("Bob")
    await place.set_up(week_role=place.vip, channel=channel)
    await win(discord, bot, channel, alice, "100")
    await win(discord, bot, channel, bob, "20")
    place.guild.left.add(alice)
    await end_week(bot)
    assert place.vip.holders == {bob}
    assert "🥇 **Alice**" in channel.messages[-1].text


async def test_a_tournaments_role_goes_to_the_best_who_played_and_has_not_left(
    discord, bot, place, alice, channel
):
    async def press(player, message, label):
        await bot.pass_time(1)
        return (await discord.press(player, message, label)).message

    async def play_tournament():
        message = await place.say(place.manager, "casino tournament start", starts_in=0)
        game_id = int(message.buttons["Enter"].split(":")[-1])
        await press(discord.add_user("Idle"), message, "Enter")
        for player, cards in ((alice, "10 10 10 9"), (bob, "10 10 8 9")):
            table = await press(player, message, "Enter")
            table_id = TableId(place.guild.id, game_id, player.id, TOURNAMENT)
            await stack_table(bot.casino, table_id, cards)
            await press(player, await press(player, table, "Deal"), "Stand")
        await place.say(place.manager, "casino tournament end")
        await bot.pass_time(30)

    bob, news = discord.add_user("Bob"), discord.add_channel(place.guild)
    await place.set_up(tournament_role=place.vip, channel=news)
    await play_tournament()
    assert place.vip.holders == {alice}
    place.guild.left.add(alice)
    place.vip.holders.clear()
    await play_tournament()
    assert place.vip.holders == {bob}
    assert not news.messages


async def test_an_outage_is_not_taken_for_a_winners_leaving(discord, bot, place, alice, channel):
    await place.set_up(week_role=place.vip)
    await win(discord, bot, channel, alice, "100")
    await win(discord, bot, channel, discord.add_user("Bob"), "20")
    discord.fault = lambda _, path: Fault(status=503) if f"members/{alice.id}" in path else None
    await end_week(bot)
    assert not place.vip.holders
    on_role_calls(discord, None)
    await bot.pass_time(70)
    assert place.vip.holders == {alice}


@pytest.mark.parametrize("fault", [None, Fault(code=10007)])
async def test_a_winner_who_rejoins_gets_the_role(discord, bot, place, alice, channel, fault):
    """They left either after the role was given, or just before."""
    await place.set_up(season_role=place.vip)
    await win(discord, bot, channel, alice, "100")
    on_role_calls(discord, fault)
    await end_season(bot, place)
    on_role_calls(discord, None)
    place.vip.holders.clear()
    await discord.press(alice, await place.say(alice, "shop"), "Get VIP back").result()
    assert place.vip.holders == {alice}


@pytest.mark.parametrize("kept", ["week_role", "season_role"])
async def test_a_role_moves_between_two_titles_of_one_player(
    discord, bot, place, alice, channel, kept
):
    crown = discord.add_role(place.guild, "Crown", 2)
    await place.set_up(**{"week_role": crown, "season_role": crown, kept: place.vip})
    await win(discord, bot, channel, alice, "100")
    await end_week(bot)
    await end_season(bot, place)
    assert (place.vip.holders, crown.holders) == ({alice}, {alice})
    await place.set_up(remove=crown, **{kept: crown})
    await bot.pass_time(2)
    assert (place.vip.holders, crown.holders) == (set(), {alice})
