"""Interactions that arrive together. The `casino` fixture audits the books after each."""

import asyncio

from bot.discord_ui.rate_limiter import WINDOW_SECONDS
from bot.features.economy.service.economy import Economy
from bot.features.tables.service.tables import Tables
from tests.support.loopback.errors import Fault
from tests.support.loopback.tables import cards_of, deal, key_of, nets_of, stack, worth
from tests.support.loopback.waiting import until


async def together(bot, interactions):
    """Each must get an answer. Gives the text of the private ones."""
    await asyncio.gather(*interactions)
    await bot.quiet()
    sent = [each for one in interactions for each in (one.message, *one.followups)]
    return [each.text for each in sent if each.ephemeral and not each.deleted]


def count_ignored(presses):
    return sum(press.reply is None for press in presses)


async def test_fifty_presses_of_one_stand_pay_once(discord, bot, casino, alice, channel):
    await stack(casino, channel, "10 10 10 9")
    table = await deal(discord, alice, channel)
    await bot.pass_time(WINDOW_SECONDS)
    presses = [discord.press(alice, table, "Stand") for _ in range(50)]
    assert await together(bot, presses) == []
    assert count_ignored(presses) == 49
    assert nets_of(table) == {"Alice": "+100"}
    assert await worth(casino, channel, alice) == 1100


async def test_all_in_bets_in_two_channels_never_overdraw(discord, bot, casino, alice, channel):
    channels = [channel, discord.add_channel(channel.guild)]
    for each in channels:
        await stack(casino, each, "10 10 10 9")
    bets = [discord.slash(alice, each, "blackjack", bet="all") for each in channels]
    (refusal,) = await together(bot, bets)
    assert "You have 0 chips" in refusal
    account = (await casino[Economy].balance(channel.guild_id, alice.id)).account
    assert (account.wallet, account.staked) == (0, 10_000)


async def test_double_twice_at_once_draws_one_card(discord, bot, casino, alice, channel):
    await stack(casino, channel, "6 6 5 10 9 K")
    table = await deal(discord, alice, channel)
    presses = [discord.press(alice, table, "Double") for _ in "12"]
    assert (await together(bot, presses), count_ignored(presses)) == ([], 1)
    assert len(cards_of(table)["Alice"]) == 3
    assert await worth(casino, channel, alice) == 1200


async def test_seven_players_who_hit_twice_at_once_get_a_card_each(
    discord, bot, casino, alice, channel
):
    players = [discord.add_user(f"P{number}") for number in range(7)]
    await stack(casino, channel, "10 10 10 9" + " 2" * 7 + " 10" + " 2" * 30)
    first = await deal(discord, alice, channel)
    await together(bot, [discord.slash(player, channel, "blackjack") for player in players])
    await together(bot, [discord.press(alice, first, "Stand")])
    await bot.pass_time(10)
    table = channel.messages[-1]
    # Each call is quicker than the one before, so edits that could overtake would.
    delays = iter([0.08, 0.04, 0.02])
    discord.fault = lambda *_: Fault(delay=next(delays, 0))

    presses = [discord.press(player, table, "Hit") for player in players * 2]

    assert await together(bot, presses) == []
    assert count_ignored(presses) >= 7  # A Hit that another's edit has shown needs no edit either.
    assert [len(cards_of(table)[player.name]) for player in players] == [3] * 7
    assert table.version == (await casino[Tables].look(key_of(channel))).version


async def test_twenty_dailies_pay_once(discord, bot, casino, alice, channel):
    answers = await together(bot, [discord.slash(alice, channel, "daily") for _ in range(20)])
    assert sum("You get 200" in text for text in answers) == 1
    assert await worth(casino, channel, alice) == 1200


async def test_crossed_gifts_conserve_chips(discord, bot, casino, alice, channel):
    bob = discord.add_user("Bob")
    gifts = [
        discord.slash(giver, channel, "give", player=receiver, amount=amount)
        for giver, receiver, amount in [(alice, bob, "30"), (bob, alice, "20")] * 10
    ]
    assert await together(bot, gifts) == []
    assert [await worth(casino, channel, player) for player in (alice, bob)] == [900, 1100]


async def test_a_stand_at_the_very_deadline_settles_once(discord, bot, casino, alice, channel):
    await stack(casino, channel, "10 10 10 9")
    table = await deal(discord, alice, channel)
    await bot.pass_time(44)
    await asyncio.gather(together(bot, [discord.press(alice, table, "Stand")]), bot.pass_time(1))
    assert nets_of(table) == {"Alice": "+100"}
    assert await worth(casino, channel, alice) == 1100


async def test_a_result_is_not_drawn_over_the_betting_that_follows_it(
    discord, bot, casino, channel
):
    *players, latecomer = [discord.add_user(f"P{number}") for number in range(4)]
    await stack(casino, channel, "10 " * 20)
    first = await deal(discord, players[0], channel)
    await together(bot, [discord.press(player, first, "Join") for player in players[1:]])
    await together(bot, [discord.press(players[0], first, "Stand")])
    await together(bot, [discord.slash(players[0], channel, "blackjack")])
    await bot.pass_time(10)
    table = channel.messages[-1]
    await together(bot, [discord.press(latecomer, table, "Join")])
    delays = iter([0.2])  # The last two presses then wait for the first one's edit.
    discord.fault = lambda *_: Fault(delay=next(delays, 0))

    presses = []
    for player in players:
        presses.append(discord.press(player, table, "Stand"))
        await asyncio.sleep(0.05)

    assert await together(bot, presses) == []
    assert "Place your bets" in table.text


async def test_a_result_whose_answer_failed_is_not_drawn_over_the_next_betting(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "10 " * 20)
    table = await deal(discord, alice, channel)
    await discord.press(discord.add_user("Bob"), table, "Join").result()
    await bot.quiet()
    discord.fault = lambda method, path: (
        Fault(status=503) if "channels" in path else Fault(code=10062)
    )
    discord.press(alice, table, "Stand")
    await until(lambda: bot.received == 3)
    await bot.quiet()
    discord.fault = lambda method, path: None
    await discord.press(discord.add_user("Carol"), table, "Join").result()
    for _ in range(3):
        assert "Place your bets" in table.text
        await bot.pass_time(2)
