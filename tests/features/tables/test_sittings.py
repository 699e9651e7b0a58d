"""Playing for an hour: one message, bets by tap, private tables, no queue, and anywhere."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.discord_ui.taps import SECOND_TAP_SECONDS
from bot.features.economy.service.economy import Economy
from bot.features.privacy.service import Privacy
from bot.features.tables.commands.messages import FRAME_SECONDS
from domain.economy.server_settings import PERSONAL
from domain.game import MAX_SEATS
from storage.tables import GUEST, PRIVATE, TableId
from tests.support.loopback.in_process import running
from tests.support.loopback.interactions import DEFERRED_UPDATE
from tests.support.loopback.limits import RateLimits
from tests.support.loopback.tables import cards_of, deal, is_frame, nets_of, stack, worth
from tests.support.loopback.world import ids_dated_by
from tests.support.stacking import stack_table

TIES = "10 " * 200


@pytest.fixture(autouse=True)
def messages_age_by_the_tests_clock(clock):
    with ids_dated_by(clock.now):
        yield


@pytest.fixture
def bob(discord):
    return discord.add_user("Bob")


@pytest.fixture
def manage(discord, channel):
    manager = discord.add_user("Manager", manage_guild=True)
    return lambda command, **options: discord.slash(manager, channel, command, **options).result()


@pytest.fixture
def tap(discord, bot):
    async def tap(player, message, *labels):
        """Return the last answer."""
        for label in labels:
            await bot.pass_time(SECOND_TAP_SECONDS)
            answer = await discord.press(player, message, label).result()
            await bot.quiet()
        return answer.live

    return tap


async def stack_own(casino, channel, player, text=TIES, label=PRIVATE, server_id=None):
    server_id = channel.guild_id if server_id is None else server_id
    table_id = TableId(server_id, channel.id, player.id, label)
    await stack_table(casino, table_id, text)


async def typed(discord, player, channel, **options):
    return (await discord.slash(player, channel, "blackjack", **options).result()).live


def plays(table, player, bet):
    """Whether the table shows a hand of that player's in play, with that bet."""
    return f"**{player.name}** · bet {bet}\n" in table.text and "Stand" in table.buttons


async def staked(casino, channel, player):
    return (await casino[Economy].balance(channel.guild_id, player.id)).account.staked / 10


@pytest.mark.parametrize("solo", [False, True])
async def test_ten_hands_leave_one_message(discord, bot, casino, alice, channel, tap, solo):
    await stack(casino, channel, "10 10 10 9 " * 10)
    await stack_own(casino, channel, alice, "10 10 10 9 " * 10, label="")
    table = await typed(discord, alice, channel, bet="100", solo=solo)
    await tap(alice, table, "Stand", *["Play again", "Stand"] * 9)
    await bot.pass_time(120)
    assert list(channel.by_id.values()) == [table]
    assert "**2,000 chips**" in table.text


async def test_a_shared_table_keeps_its_message_and_its_results_during_betting(
    discord, bot, casino, alice, bob, channel, tap
):
    await stack(casino, channel, "10♠ 10♠ 10♥ 9♠ " + TIES)
    table = await deal(discord, alice, channel)
    await tap(bob, table, "Join")
    await tap(alice, table, "Stand")
    assert "Place your bets" in table.text
    assert (cards_of(table)["Alice"], nets_of(table)) == (["10♠", "10♥"], {"Alice": "+100"})
    await tap(alice, table, "×2")
    assert [await staked(casino, channel, each) for each in (alice, bob)] == [200, 10]
    assert len(cards_of(table)["Bob"]) == 2
    await bot.pass_time(20)
    assert channel.messages == [table]
    assert not nets_of(table)


async def test_a_typed_bet_and_an_old_message_move_the_table_down(
    discord, bot, casino, alice, channel, tap
):
    await stack(casino, channel, TIES)
    first = await deal(discord, alice, channel)
    await tap(alice, first, "Stand")
    second = await deal(discord, alice, channel)
    await tap(alice, second, "Stand")
    casino.clock.time += 51 * 60
    third = await tap(alice, second, "Play again")
    assert channel.messages == [first, second, third]
    assert ["Stand" in each.buttons for each in channel.messages] == [False, False, True]


async def test_a_typed_bet_brings_a_buried_table_down_to_its_player(
    discord, bot, casino, alice, bob, channel, tap
):
    await stack(casino, channel, TIES)
    first = await deal(discord, alice, channel)
    await tap(alice, first, "Stand")
    await bot.pass_time(20)
    await tap(bob, first, "Play again")
    second = await deal(discord, alice, channel)
    await bot.quiet()
    assert "moved" in first.text
    assert set(cards_of(second)) == {"Dealer", "Alice", "Bob"}


async def test_late_taps_from_the_last_round_neither_draw_nor_bet(
    discord, bot, casino, alice, channel, tap
):
    await stack(casino, channel, "10 10 10 9  A 9 K 7  2 10 3 9 4")
    table = await deal(discord, alice, channel)
    in_play = table.copy()
    await tap(alice, table, "Stand")
    result = table.copy()
    await tap(alice, result, "Play again")  # This round ends at the deal.
    for label in ("Play again", "×2"):
        assert "already moved on" in (await tap(alice, result, label)).text
    assert await worth(casino, channel, alice) == 1250
    await tap(alice, table, "Play again")
    assert "That round is over" in (await tap(alice, in_play, "Hit")).text
    assert len(cards_of(table)["Alice"]) == 2


async def test_a_double_tap_on_surrender_does_not_land_on_a_bet(
    discord, bot, casino, alice, channel, tap
):
    await stack(casino, channel, TIES)
    table = await deal(discord, alice, channel)
    await tap(alice, table, "Surrender")
    second = await discord.press(alice, table, "×2")
    await bot.quiet()
    assert (second.callback, second.reply) == (DEFERRED_UPDATE, None)
    assert await staked(casino, channel, alice) == 0


@pytest.mark.parametrize(("label", "bet"), [("Play again", 25), ("½", 12), ("×2", 50)])
async def test_each_bet_button_deals(discord, bot, casino, alice, channel, tap, label, bet):
    await stack(casino, channel, TIES)
    table = await deal(discord, alice, channel, "25")
    await tap(alice, table, "Stand")
    assert "Play again · 25" in str(table.payload)
    await tap(alice, table, label)
    assert plays(table, alice, bet)


async def test_the_form_deals_in_the_same_message_even_after_a_restart(
    discord, casino, alice, channel
):
    await stack(casino, channel, "A 9 K 7 " + TIES)
    async with running(discord, casino) as bot:
        table = await deal(discord, alice, channel)
        asked = await discord.press(alice, table, "Bet…")
    async with running(discord, casino) as bot:
        await discord.submit(asked, "0.5k").result()
        await bot.quiet()
    assert plays(table, alice, 500)
    assert channel.messages == [table]


async def test_a_deal_by_the_form_is_guarded_like_any_other(
    discord, bot, casino, alice, channel, tap
):
    await stack(casino, channel, TIES)
    table = await deal(discord, alice, channel)
    await tap(alice, table, "Stand")
    await bot.pass_time(SECOND_TAP_SECONDS)
    await discord.submit(await discord.press(alice, table, "Bet…"), "20").result()
    await discord.press(alice, table, "Stand")
    await bot.quiet()
    assert await staked(casino, channel, alice) == 20
    await tap(alice, table, "Stand")
    assert await staked(casino, channel, alice) == 0


async def test_a_slow_refusal_of_the_form_is_private_and_spares_the_table(
    discord, bot, casino, alice, channel
):
    await stack(casino, channel, "A 9 K 7")
    table = await deal(discord, alice, channel)
    await bot.quiet()
    asked, before = await discord.press(alice, table, "Bet…"), table.text
    with closing(sqlite3.connect(casino.database.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        submit = await discord.submit(asked, "lots")
    refusal = await submit.result()
    assert (submit.callback, refusal.ephemeral, table.text) == (DEFERRED_UPDATE, True, before)
    assert "can't read" in refusal.text


async def test_a_button_stakes_the_amount_on_its_label_whoever_presses_it(
    discord, bot, casino, alice, bob, channel, tap, manage
):
    elsewhere = discord.add_channel(channel.guild)
    await stack(casino, elsewhere, TIES)
    await tap(bob, await deal(discord, bob, elsewhere, "all"), "Stand")
    await stack(casino, channel, TIES)
    old = await deal(discord, alice, channel, "40")
    await tap(alice, old, "Stand")
    await tap(alice, await deal(discord, alice, channel, "300"), "Stand")
    assert "Play again · 40" in str(old.payload)

    await manage("casino rules", min_bet="50")
    assert "below the minimum" in (await tap(bob, old, "Play again")).text
    await manage("casino rules", min_bet="5")
    await tap(bob, old, "Play again")
    await tap(alice, old, "Play again")
    assert [await staked(casino, channel, each) for each in (alice, bob)] == [40, 40]


async def test_a_waiting_bet_keeps_its_amount_when_it_moves_after_the_minimum_was_raised(
    discord, bot, casino, alice, bob, channel, tap, manage
):
    await stack(casino, channel, TIES)
    await stack_own(casino, channel, bob, label="")
    await deal(discord, alice, channel)
    notice = await deal(discord, bob, channel, "10")
    await manage("casino rules", min_bet="1000")
    assert plays(await tap(bob, notice, "Play solo now"), bob, 10)


async def test_a_private_sitting_leaves_nothing_in_public_across_a_timeout_and_a_restart(
    discord, casino, alice, channel
):
    await stack_own(casino, channel, alice, "10 10 10 9 " * 4)
    async with running(discord, casino) as bot:
        table = await typed(discord, alice, channel, bet="100", private=True)
        await bot.pass_time(599)
        assert plays(table, alice, 100)
        await bot.pass_time(1)
        assert "timed out" in table.text
        await discord.press(alice, table, "Play again").result()
    async with running(discord, casino) as bot:
        await discord.press(alice, table, "Stand").result()
        assert "**1,200 chips**" in table.text
        await bot.pass_time(SECOND_TAP_SECONDS)
        await discord.press(alice, table, "Play again").result()
    async with running(discord, casino) as bot:
        await bot.pass_time(1210)  # No token is left, so this timeout cannot be shown.
        await discord.press(alice, table, "Stand").result()
        assert "**1,300 chips**" in table.text
        again = await typed(discord, alice, channel)
        again.delete()
        await bot.pass_time(700)
    assert (table.ephemeral, again.ephemeral, channel.messages) == (True, True, [])
    assert not [each for each in discord.refusals if each.path.startswith("/channels")]


@pytest.mark.parametrize(("private", "seconds"), [(False, 45), (True, 600)])
async def test_a_timeout_after_which_the_dealer_draws_shows_its_frame_and_then_its_result(
    discord, bot, casino, alice, channel, private, seconds
):
    await stack(casino, channel, "10 10 10 6 9")
    await stack_own(casino, channel, alice, "10 10 10 6 9")
    table = await typed(discord, alice, channel, bet="100", private=private)
    await bot.pass_time(seconds)
    assert is_frame(table)
    await bot.pass_time(FRAME_SECONDS)
    assert nets_of(table) == {"Alice": "+100"}


async def test_a_players_choice_outweighs_the_servers_default(
    discord, bot, casino, alice, bob, channel, manage
):
    await stack(casino, channel, "A 9 K 7 " * 2)
    await stack_own(casino, channel, bob, "A 9 K 7")
    assert not (await typed(discord, alice, channel, private=False)).ephemeral
    await manage("casino channels", private_by_default=True)
    assert not (await typed(discord, alice, channel)).ephemeral
    assert (await typed(discord, bob, channel)).ephemeral


async def test_a_private_player_who_presses_on_anothers_solo_table_is_dealt_in_private(
    discord, bot, casino, alice, bob, channel, tap
):
    await stack_own(casino, channel, alice, label="")
    await stack_own(casino, channel, bob)
    await tap(bob, await typed(discord, bob, channel, private=True), "Stand")
    alices = await typed(discord, alice, channel, bet="50", solo=True)
    await tap(alice, alices, "Stand")
    bobs = await tap(bob, alices, "Play again")
    assert plays(bobs, bob, 50)
    assert (bobs.ephemeral, channel.messages) == (True, [alices])


async def test_twenty_four_players_and_an_idle_one_are_all_dealt_in_time(
    discord, casino, clock, alice, channel, monkeypatch
):
    def see(message):
        for name, held in cards_of(message).items():
            if held:
                dealt_at.setdefault(name, clock.now())

    dealt_at, bet_at, notices = {}, {}, []
    players = [discord.add_user(f"P{number}") for number in range(24)]
    discord.limits, discord.watch = RateLimits(speed=5, now=clock.now), see
    await stack(casino, channel, TIES)
    async with running(discord, casino) as bot:
        await deal(discord, alice, channel)
        for second in range(40):
            for player in players[3 * second : 3 * second + 3]:
                bet_at[player.name] = clock.now()
                notices.append(discord.slash(player, channel, "blackjack", bet="10"))
            for notice in notices:
                await notice.result()
            await bot.quiet()
            await bot.pass_time(1)
    waits = sorted(dealt_at[name] - at for name, at in bet_at.items())
    assert max(waits[:-MAX_SEATS]) <= 15
    assert max(waits) <= 35  # Those with a seat in the next round wait for it.
    assert all(cards_of(notice.reply.live) and notice.ephemeral for notice in notices)
    assert len(channel.messages) == 1
    assert not discord.limits.refused


async def test_a_bet_that_gets_a_seat_at_the_last_moment_is_dealt_soon_after(
    discord, bot, casino, alice, bob, channel, tap
):
    await stack(casino, channel, TIES)
    table = await deal(discord, alice, channel)
    await tap(bob, table, "Join")
    await bot.pass_time(28)
    await tap(alice, table, "Stand")
    await bot.pass_time(4)  # One second is left of his 30, and the result is shown for three.
    assert plays(table, bob, 10)


async def test_one_tap_keeps_a_friend_waiting_for_the_shared_table(
    discord, bot, casino, alice, bob, channel, tap
):
    await stack(casino, channel, TIES)
    first = await deal(discord, alice, channel)
    await tap(bob, await deal(discord, bob, channel, "50"), "Keep waiting")
    assert "Your bet is waiting" in (await tap(bob, first, "Hit")).text
    await bot.pass_time(35)
    await tap(alice, first, "Stand")
    await tap(alice, channel.messages[-1], "Join")
    assert set(cards_of(channel.messages[-1])) == {"Dealer", "Alice", "Bob"}


async def test_a_hand_that_was_dealt_in_private_offers_the_way_back(
    discord, bot, casino, alice, bob, channel, tap
):
    await stack(casino, channel, TIES)
    await stack_own(casino, channel, bob)
    table = await deal(discord, alice, channel)
    notice = await deal(discord, bob, channel, "50")
    await bot.quiet()
    await bot.pass_time(31)
    await tap(bob, notice, "Stand")
    await tap(alice, table, "Stand")
    await tap(bob, notice, "Back to the shared table")
    await tap(alice, channel.messages[-1], "Join")
    assert plays(channel.messages[-1], bob, 50)


async def test_a_bet_whose_notice_is_out_of_reach_after_a_restart_keeps_waiting(
    discord, casino, clock, alice, bob, channel
):
    await stack(casino, channel, TIES)
    async with running(discord, casino) as bot:
        table = await deal(discord, alice, channel)
        await deal(discord, bob, channel)
        await bot.quiet()
    clock.time += 5
    async with running(discord, casino) as bot:
        await bot.pass_time(35)
        await discord.press(alice, table, "Stand").result()
        await bot.quiet()
        await bot.pass_time(10)
    assert plays(channel.messages[-1], bob, 100)


@pytest.mark.parametrize("place", ["a server without the bot", "a group"])
async def test_a_users_own_install_plays_anywhere_for_personal_chips(
    discord, bot, casino, alice, bob, channel, tap, place
):
    if place == "a group":
        channel = discord.add_group_dm()
    else:
        discord.remove_bot(channel.guild)
    for player in (alice, bob):
        await stack_own(casino, channel, player, "10 10 10 9 " * 2, GUEST, PERSONAL)
    table = await deal(discord, alice, channel)
    assert "no hand in this round" in (await tap(bob, table, "Stand")).text
    await tap(alice, table, "Stand", "Play again")
    await bot.pass_time(600)
    assert "**1,200 chips**" in table.text
    bobs = await tap(bob, table, "Play again")
    assert (bobs is not table, set(cards_of(bobs))) == (True, {"Dealer", "Bob"})
    accounts = json.loads((await casino[Privacy].my_data(alice.id)).data)["accounts"]
    assert [(row["server_id"], row["wallet"]) for row in accounts] == [(PERSONAL, 12_000)]
    assert not discord.refusals


async def test_closing_a_players_table_finds_them_wherever_they_sit(
    discord, bot, casino, alice, bob, channel, manage
):
    await stack(casino, channel, TIES)
    await stack_own(casino, channel, bob)
    tables = {alice: await deal(discord, alice, channel)}
    assert "is in no round" in (await manage("casino close", player=bob)).text
    tables[bob] = await typed(discord, bob, channel, private=True)
    for player, table in tables.items():
        await manage("casino close", player=player)
        await bot.quiet()
        assert "A manager called this round off" in table.text
        assert await staked(casino, channel, player) == 0


async def test_a_player_who_must_wait_for_a_top_up_is_shown_the_time_and_no_button(
    discord, bot, casino, clock, alice, channel, tap
):
    await stack(casino, channel, "10 10 9 10 " * 2)
    table = await deal(discord, alice, channel, "all")
    await tap(alice, table, "Stand", "Top up")
    due = f"<t:{round(clock.now() + 3600)}:R>"
    table = await deal(discord, alice, channel, "all")
    await tap(alice, table, "Stand")
    refusal = await deal(discord, alice, channel, "10")
    for message in (table, refusal, await discord.slash(alice, channel, "balance").result()):
        assert (due in message.text, "Top up" in message.buttons) == (True, False)


@pytest.mark.parametrize(("kinds", "contexts"), [("0", [0, 1]), ("01", [0, 1, 2])])
async def test_commands_are_offered_to_user_installs_only_if_the_application_allows_them(
    discord, casino, kinds, contexts
):
    discord.application = {"integration_types_config": {kind: {} for kind in kinds}}
    async with running(discord, casino):
        places = {
            each["name"]: (each["integration_types"], each["contexts"])
            for each in discord.syncs[-1]
        }
    assert places["blackjack"] == places["balance"] == (list(map(int, kinds)), contexts)
    assert places["leaderboard"] == places["casino"] == ([0], [0])


async def test_a_bet_that_opened_the_betting_and_then_went_solo_leaves_both_rounds_playable(
    discord, bot, casino, alice, bob, channel, tap
):
    carol = discord.add_user("Carol")
    await stack(casino, channel, TIES)
    await stack_own(casino, channel, bob, label="")
    table = await deal(discord, alice, channel)
    notice = await tap(bob, table, "Join")
    await tap(carol, table, "Join")
    await tap(alice, table, "Stand")
    solo = await tap(bob, notice, "Play solo now")
    await tap(bob, solo, "Stand")
    await bot.pass_time(10)
    await tap(carol, table, "Stand")
    assert (nets_of(solo), nets_of(table)) == ({"Bob": "±0"}, {"Carol": "±0"})
