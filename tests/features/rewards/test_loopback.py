"""Roles that are bought or won, against Discord's rules for handing them out."""

import json
import sys
import time
from functools import partial

import pytest

from bot.features.economy.screens.statements import statement_text
from bot.features.privacy.service import Privacy
from bot.features.rewards.service.role_grants import pass_title
from domain.economy.accounts import DAY
from domain.economy.rewards import Title
from storage import role_grants
from storage.db.writer import Scope
from storage.role_grants import GrantId, GrantStage
from storage.schema import transfers
from tests.features.rewards.steps import end_week, on_role_calls, skip, win
from tests.support.loopback.errors import Fault
from tests.support.loopback.process import BotProcess
from tests.support.loopback.tables import deal, stack, worth
from tests.support.loopback.waiting import until


async def change(discord, place, role, **values):
    """The gateway keeps its order, so the bot hears of this before the next interaction."""
    for name, value in values.items():
        setattr(role if name == "position" else role.permissions, name, value)
    discord.update_role(place.guild, role)
    await place.set_up()


async def test_a_role_is_bought_once_and_runs_out(discord, bot, place, alice, channel):
    assert "Nothing is for sale" in (await place.say(alice, "shop")).text
    assert "costs 400 chips for 2 days" in await place.set_up(role=place.vip, price="400", days=2)
    shop = await place.say(alice, "shop")
    double_click = discord.press(alice, shop, "Buy VIP", deliver=False)
    assert "is yours for 2 days. You paid 400 chips, and have 600 left." in await place.buy(shop)
    assert "paid nothing" in (await double_click.deliver().result()).text
    assert "paid nothing" in await place.buy(shop)
    assert not (await place.say(alice, "shop")).buttons
    await skip(bot, 2 * DAY - 5)
    assert place.vip.holders == {alice}
    await skip(bot, 5)
    assert not place.vip.holders
    assert await worth(bot.casino, channel, alice) == 600
    assert "have 200 left" in await place.buy()


async def test_what_a_purchase_leaves_is_what_the_shop_shows(discord, bot, place, alice, channel):
    await place.set_up(role=place.vip, price="400")
    await stack(bot.casino, channel, "5 9 6 7")
    await deal(discord, alice, channel, "100")
    assert "have 500 left" in await place.buy()
    assert "You have 500 chips to spend" in (await place.say(alice, "shop")).text


async def test_a_buyer_who_left_and_came_back_gets_the_role_for_nothing(bot, place, alice, channel):
    await place.set_up(role=place.vip, price="400")
    shop = await place.say(alice, "shop")
    assert "yours to keep" in await place.buy(shop)
    place.vip.holders.clear()
    assert "back, and paid nothing" in await place.buy(shop)
    assert (place.vip.holders, await worth(bot.casino, channel, alice)) == ({alice}, 600)


async def test_a_lost_role_comes_back_although_it_is_off_sale(discord, bot, place, alice, channel):
    async def ask():
        return (await discord.press(alice, shop, "Get VIP back").result()).text

    await place.set_up(role=place.vip, price="400", days=1)
    await place.buy()
    place.vip.holders.clear()
    assert list((await place.say(alice, "shop")).buttons) == ["Get VIP back"]
    await place.set_up(remove=place.vip)
    shop = await place.say(alice, "shop")
    on_role_calls(discord, Fault(status=503))
    assert "may not be back" in await ask()
    on_role_calls(discord, Fault(code=50013))
    assert "would not let me" in await ask()
    on_role_calls(discord, None)
    assert "back, and paid nothing" in await ask()
    assert (place.vip.holders, await worth(bot.casino, channel, alice)) == ({alice}, 600)
    await skip(bot, DAY)
    assert "no longer yours" in await ask()
    assert not place.vip.holders


async def test_a_banned_player_gets_no_role_back(discord, bot, place, alice):
    await place.set_up(role=place.vip, price="400")
    await place.buy()
    place.vip.holders.clear()
    await place.say(place.manager, "moderate ban", player=alice)
    press = discord.press(alice, await place.say(alice, "shop"), "Get VIP back")
    assert "You are banned" in (await press.result()).text
    assert not place.vip.holders


async def test_an_offer_keeps_the_terms_that_are_left_out(bot, place):
    await place.set_up(role=place.vip, price="400", days=7)
    assert "costs 500 chips for 7 days" in await place.set_up(role=place.vip, price="500")
    assert "costs 500 chips for 3 days" in await place.set_up(role=place.vip, days=3)
    assert "costs 500 chips, to keep" in await place.set_up(role=place.vip, days=0)


async def test_a_statements_file_names_the_role(bot, place, alice):
    await place.set_up(role=place.vip, price="400")
    await place.buy()
    write = partial(statement_text, {place.vip.id: "VIP"})
    file = await bot.casino[Privacy].my_statement(alice.id, write)
    assert "Role bought: VIP · Balance 600" in file.data.decode()


async def test_nobody_pays_for_what_they_did_not_see_or_cannot_have(discord, bot, place, alice):
    await place.set_up(role=place.vip, price="400")
    shop = await place.say(alice, "shop")
    await place.set_up(role=place.vip, price="2k")
    assert "That offer has changed" in await place.buy(shop)
    assert "you are 1,000 short" in await place.buy()
    await place.set_up(role=place.vip, price="400")
    await change(discord, place, place.vip, kick_members=True)
    assert "has Kick Members" in await place.buy(shop)
    await change(discord, place, place.vip, kick_members=False, position=6)
    assert "drag my role above" in await place.buy(shop)
    await change(discord, place, place.own, manage_roles=False)
    assert "I need the Manage Roles permission" in await place.buy(shop)
    assert "⚠️ I need the Manage Roles permission" in await place.set_up()
    discord.delete_role(place.guild, place.vip)
    assert "For sale: **none**" in await place.set_up()
    assert "has been deleted" in await place.buy(shop)
    assert "You start with 1,000" in (await place.say(alice, "balance")).text


async def test_a_manager_can_offer_only_harmless_roles_below_their_own(discord, bot, place):
    async def offer(position=1, **details):
        role = discord.add_role(place.guild, "Other", position, **details)
        return await place.set_up(role=role, price="10")

    assert "a role above it" in await offer(4)
    assert "has Mention @everyone" in await offer(mention_everyone=True)
    assert "has View Server Insights" in await offer(view_guild_insights=True)
    assert "has View Creator" in await offer(view_creator_monetization_analytics=True)
    await skip(bot, 10)
    assert "Discord itself decides" in await offer(managed=True)
    assert "both `role` and `price`" in await place.set_up(role=place.vip)
    await place.set_up(week_role=place.vip)
    assert "only one use" in await place.set_up(role=place.vip, price="10")
    for _ in range(10):
        await skip(bot, 2)
        assert "### Rewards" in await offer()
    assert "The shop is full" in await offer()
    await change(discord, place, place.staff, manage_roles=False)
    assert "you need the Manage Roles" in await place.set_up(week_role=place.vip)


@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_refused_call_is_refunded_unless_the_role_got_through(
    discord, bot, place, alice, channel, has_arrived
):
    await place.set_up(role=place.vip, price="400")
    on_role_calls(discord, Fault(code=50013, after=has_arrived))
    assert ("yours to keep" if has_arrived else "went back to your wallet") in await place.buy()
    assert bool(place.vip.holders) == has_arrived
    statement = await discord.press(alice, await place.say(alice, "balance"), "Statement").result()
    assert (f"Role bought: <@&{place.vip.id}>" in statement.text) == has_arrived
    assert "Refund" not in statement.text
    assert await worth(bot.casino, channel, alice) == (600 if has_arrived else 1000)


async def test_a_role_is_checked_again_when_an_outage_ends(discord, bot, place, alice, channel):
    await place.set_up(role=place.vip, price="400")
    on_role_calls(discord, Fault(status=503))
    assert "either the role or a refund" in await place.buy()
    assert "still giving" in await place.buy()
    on_role_calls(discord, None)
    await change(discord, place, place.vip, administrator=True)
    await bot.pass_time(20)
    assert (place.vip.holders, await worth(bot.casino, channel, alice)) == (set(), 1000)


async def test_a_clock_that_is_set_back_delays_no_role(discord, bot, place, alice):
    await place.set_up(role=place.vip, price="400")
    on_role_calls(discord, Fault(status=503))
    await place.buy()
    on_role_calls(discord, None)
    bot.casino.clock.jump(-DAY)
    await bot.pass_time(20)
    assert place.vip.holders == {alice}


@pytest.mark.parametrize("command", ["casino season", "moderate reset"])
@pytest.mark.parametrize("granted", ["4k", "4,600", "9k"])
async def test_a_refund_after_a_reset_leaves_the_starting_chips(
    discord, bot, place, alice, channel, command, granted
):
    await place.set_up(role=place.vip, price="5k")
    await place.say(place.manager, "casino grant", player=alice, amount=granted, reason="Prize")
    on_role_calls(discord, Fault(status=503))
    await place.buy()
    who = {"player": alice} if command == "moderate reset" else {}
    question = await place.say(place.manager, command, **who)
    await discord.press(place.manager, question, next(iter(question.buttons))).result()
    on_role_calls(discord, Fault(code=50013))
    await bot.pass_time(20)
    assert await worth(bot.casino, channel, alice) == 1000
    ref = role_grants.ref(GrantId(alice.id, place.guild.id, place.vip.id))
    assert (await bot.casino.database.read(ref.read)).stage is GrantStage.ENDED


async def test_a_banned_player_buys_nothing(bot, place, alice):
    await place.set_up(role=place.vip, price="400")
    shop = await place.say(alice, "shop")
    await place.say(place.manager, "moderate ban", player=alice)
    assert "You are banned" in await place.buy(shop)
    assert not place.vip.holders


async def test_a_role_that_could_not_be_taken_goes_once_the_bot_may(discord, bot, place, channel):
    await place.say(place.manager, "casino log", channel=channel)
    await place.set_up(role=place.vip, price="400", days=1)
    await place.buy()
    await change(discord, place, place.own, manage_roles=False)
    await skip(bot, DAY)
    await bot.pass_time(40)
    log, vip = "\n".join(each.text for each in channel.messages), f"<@&{place.vip.id}>"
    assert f"**Manager** changed the settings. For sale: {vip} costs 400 chips for 1 day." in log
    assert f"**Alice** bought {vip} for 400 chips." in log
    assert log.count(f"could not take {vip} from **Alice**") == 1
    await change(discord, place, place.own, manage_roles=True)
    await skip(bot, 3600)
    assert not place.vip.holders


@pytest.mark.parametrize("days", [{}, {"days": 7}])
async def test_deleting_ones_data_keeps_only_a_role_bought_for_good(
    discord, bot, place, alice, days
):
    async def stored():
        return json.loads((await bot.casino[Privacy].my_data(alice.id)).data)["role_grants"]

    await place.set_up(role=place.vip, price="400", **days)
    await place.buy()
    assert [row["role_id"] for row in await stored()] == [place.vip.id]
    question = await discord.press(
        alice, await place.say(alice, "privacy"), "Delete my data"
    ).result()
    assert "take back any role that you won, or bought for a set time" in question.text
    await bot.casino[Privacy].delete(alice.id)
    await bot.pass_time(1)
    assert (bool(place.vip.holders), await stored()) == (not days, [])


async def test_the_audit_finds_a_role_that_was_not_paid_for(bot, place):
    async def turn(kind, into):
        update = transfers.update().filter_by(kind=kind).values(kind=into)
        await bot.casino.database.write_exclusively(
            lambda unit: unit.read(lambda c: c.execute(update))
        )

    await place.set_up(role=place.vip, price="400")
    await place.buy()
    await turn("purchase", "take")
    (fault,) = (await bot.casino.audit()).faults
    assert fault.endswith("roles and refunds are +400 off what was paid.")
    await turn("take", "purchase")


async def test_the_audit_finds_a_payment_that_has_no_role(bot, place, alice):
    grant_id, database = GrantId(alice.id, place.guild.id, place.vip.id), bot.casino.database
    await place.set_up(role=place.vip, price="400")
    await place.buy()
    await database.write_exclusively(lambda unit: unit.execute(role_grants.delete, grant_id))
    (fault,) = (await bot.casino.audit()).faults
    assert fault.endswith(f"role {place.vip.id} was paid for, but has no record.")
    await bot.casino[Privacy].delete(alice.id)


async def test_the_weeks_role_follows_its_winner(discord, bot, place, alice, channel, clock):
    bob, news = discord.add_user("Bob"), discord.add_channel(place.guild)
    await place.set_up(week_role=place.vip, channel=news)
    await win(discord, bot, channel, alice, "100")
    await win(discord, bot, channel, bob, "20")
    answers = [Fault(status=503, after=True)]  # The post is made, and seems to have failed.
    discord.fault = lambda _, path: answers.pop() if answers and str(news.id) in path else None
    await end_week(bot)
    assert not answers
    assert [each.text for each in news.messages] == [
        "### Last week's winners\n🥇 **Alice** won 150 chips.\n🥈 **Bob** won 30 chips."
    ]
    assert place.vip.holders == {alice}
    await win(discord, bot, channel, bob, "20")
    await end_week(bot)
    assert place.vip.holders == {bob}
    await end_week(bot)
    assert (place.vip.holders, len(news.messages)) == (set(), 2)


async def test_a_seasons_champion_is_named_and_gets_the_role(discord, bot, place, alice, channel):
    await place.set_up(season_role=place.vip, channel=channel)
    await win(discord, bot, channel, alice, "100")
    question = await place.say(place.manager, "casino season")
    await discord.press(place.manager, question, "Start a new season").result()
    await bot.pass_time(1)
    assert "season 1\n🥇 **Alice** finished with 1,150 chips." in channel.messages[-1].text
    assert place.vip.holders == {alice}
    crown = discord.add_role(place.guild, "Crown", 2)
    await place.set_up(season_role=crown)
    await bot.pass_time(1)
    assert (place.vip.holders, crown.holders) == (set(), {alice})
    await place.set_up(remove=crown)
    await bot.pass_time(1)
    assert not crown.holders


async def test_a_reset_takes_a_winners_role_but_not_a_bought_one(
    discord, bot, place, alice, channel
):
    async def confirm(command, **options):
        question = await place.say(place.manager, command, **options)
        await discord.press(place.manager, question, next(iter(question.buttons))).result()
        await bot.pass_time(1)

    crown = discord.add_role(place.guild, "Crown", 2)
    await place.set_up(season_role=crown, role=place.vip, price="10")
    await place.buy()
    await win(discord, bot, channel, alice, "100")
    await confirm("casino season")
    assert crown.holders == {alice}
    await confirm("moderate reset", player=alice)
    assert (crown.holders, place.vip.holders) == (set(), {alice})


async def test_a_title_passes_to_all_who_share_it(discord, bot, place, alice, clock):
    bob, carol, server_id = discord.add_user("Bob"), discord.add_user("Carol"), place.guild.id
    await place.set_up(tournament_role=place.vip)
    for winners in ({alice, bob}, {bob, carol}):
        ids = [each.id for each in winners]
        await bot.casino.database.write(
            lambda unit, ids=ids: pass_title(unit, server_id, Title.TOURNAMENT, ids),
            Scope((server_id,)),
        )
        await bot.pass_time(1)
        assert place.vip.holders == winners


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals")
async def test_a_purchase_survives_a_kill_at_each_step(
    discord, place, casino, channel, tmp_path, database_url
):
    """Each buyer's call is held up at a different step, and one kill then cuts them all short."""

    async def stages():
        refs = [role_grants.ref(GrantId(each.id, place.guild.id, place.vip.id)) for each in buyers]
        return [(grant := await casino.database.read(ref.read)) and grant.stage for ref in refs]

    async def is_settled():
        return GrantStage.GIVING not in await stages()

    async with BotProcess(discord, tmp_path, "bot", DATABASE_URL=database_url) as process:
        buyers = paid, given, stored, refused = [discord.add_user(f"P{n}") for n in range(4)]
        casino.clock.time = time.time()
        await process.start()
        await until(lambda: "Dealing as" in process.output)
        await place.set_up(role=place.vip, price="400")
        presses = [
            discord.press(each, await place.say(each, "shop"), "Buy VIP", deliver=False)
            for each in buyers
        ]
        place.guild.left.add(refused)
        held_up = {
            f"members/{paid.id}/roles/{place.vip.id}": Fault(delay=3600),
            f"members/{given.id}/roles/{place.vip.id}": Fault(delay=3600, after=True),
            f"{presses[2].token}/callback": Fault(delay=3600),
            f"members/{refused.id}": Fault(delay=3600),
        }
        discord.fault = lambda _, path: next(
            (held_up.pop(end) for end in list(held_up) if path.endswith(end)), None
        )
        for press in [*reversed(presses[:3]), presses[3]]:  # A held fetch blocks later ones.
            waiting = len(held_up)
            press.deliver()
            await until(lambda waiting=waiting: len(held_up) < waiting)
        await until(lambda: given in place.vip.holders)
        await process.kill()
        assert await stages() == [
            GrantStage.GIVING,
            GrantStage.GIVING,
            GrantStage.HELD,
            GrantStage.GIVING,
        ]
        assert place.vip.holders == {given, stored}

        await process.start()
        for press in presses:  # Discord may deliver them again.
            press.deliver()
        await until(is_settled)
        assert place.vip.holders == {paid, given, stored}
        assert [await worth(casino, channel, each) for each in buyers] == [600, 600, 600, 1000]
