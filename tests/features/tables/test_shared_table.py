"""Friends at one table."""

import re

import discord
import pytest

from tests.support.steps import due


def seat_line(table, name):
    return next(line for line in table.text.splitlines() if f"**{name}**" in line)


def figures(table, name):
    """The small line under a seat's cards."""
    return re.search(r"^-# (.*)", table.text.partition(f"**{name}**")[2], re.MULTILINE)[1]


@pytest.fixture
async def after_a_round(room):
    """Alice has just played, so the table expects her to bet again."""
    table = await room.deal("10 10 10 10  2 3 9 4 5 8 6 7")
    await room.alice.press(table, "Stand")
    return table


async def test_seats_act_in_any_order_and_the_dealer_waits_for_the_last(room):
    table = await room.deal_together("9 10 7 2 10 10 5", [room.alice, room.bob])
    assert "2 players to act" in table.text

    await room.alice.press(table, "Hit")
    await room.alice.press(table, "Stand")
    assert not seat_line(table, "Alice").startswith("⏳")
    assert seat_line(table, "Bob").startswith("⏳")
    assert "`??`" in table.text
    assert "Your hand is finished" in (await room.alice.press(table, "Hit")).text

    await room.bob.press(table, "Stand")
    assert table.text.startswith("### Dealer has 17.")
    assert "**+100**" in seat_line(table, "Bob")
    assert "**-100**" in seat_line(table, "Alice")
    assert figures(table, "Bob") == "👑 1,100 chips · +100 in 1 round"
    assert figures(table, "Alice") == "900 chips · -100 in 2 rounds"


async def test_a_button_that_only_a_neighbour_may_use_is_refused_with_the_reason(room):
    table = await room.deal_together("10 8 9 6 8 10 3", [room.alice, room.bob])
    assert "equal value" in (await room.alice.press(table, "Split")).text
    await room.bob.press(table, "Split")
    assert "`8♥` `3♦` 11 ◄" in table.text
    assert "Split" not in table.enabled


async def test_betting_stays_open_for_ten_seconds_for_recent_company(room, after_a_round):
    table = await room.bob.slash("blackjack")
    assert "Place your bets" in table.text
    await room.wait(9)
    assert "Place your bets" in table.text
    await room.wait(1)
    assert "Beat the dealer" in table.text
    assert "Alice" not in table.text


async def test_cards_come_as_soon_as_all_the_company_has_joined(room, after_a_round):
    table = await room.bob.slash("blackjack")
    answer = await room.alice.press(table, "Join")
    assert answer.id == table.id
    assert "2 players to act" in table.text
    assert seat_line(table, "Alice").endswith("bet 100")


async def test_play_again_on_an_old_round_joins_the_one_that_is_open(room, after_a_round):
    table = await room.bob.slash("blackjack")
    assert (await room.alice.press(after_a_round, "Play again")).is_private
    assert "2 players to act" in table.text
    assert len(room.posts()) == 2


async def test_nobody_waits_for_company_that_left_two_minutes_ago(room, after_a_round):
    await room.skip(120)
    assert "Beat the dealer" in (await room.bob.slash("blackjack")).text


async def test_a_bet_while_cards_are_out_is_for_the_next_round(room):
    first = await room.deal("10 10 10 9  5 9 6 8")
    told = await room.bob.slash("blackjack", bet="50")
    assert told.is_private
    assert "for the next round" in told.text
    assert "Next round: **Bob**" in first.text
    assert "already have 50 chips" in (await room.bob.slash("blackjack", bet="70")).text

    await room.alice.press(first, "Stand")
    _, second = room.posts()
    assert "Place your bets" in second.text
    await room.wait(10)
    assert seat_line(second, "Bob").endswith("bet 50")


async def test_a_waiting_bet_can_be_taken_back_but_a_dealt_one_cannot(room):
    table = await room.deal("10 10 10 9  5 9 6 8")
    told = await room.bob.slash("blackjack", bet="50")
    await room.bob.press(told, "Take back")
    assert "back in your wallet" in told.text
    assert "Bob" not in table.text

    told = await room.bob.slash("blackjack", bet="50")
    await room.alice.press(table, "Stand")
    await room.wait(10)
    assert "no bet waiting" in (await room.bob.press(told, "Take back")).text
    assert "On a table: 50" in (await room.bob.slash("balance")).text


async def test_taking_back_the_only_bet_calls_the_round_off(room, after_a_round):
    table = await room.bob.slash("blackjack")
    await room.bob.press(await room.bob.press(table, "Join"), "Take back")
    assert "no cards were dealt" in table.text
    assert table.enabled == ["Bet…", "Daily chips", "Play again", "½", "×2"]


async def test_a_waiting_bet_can_move_to_a_table_of_its_own_at_once(room):
    shared = await room.deal("10 10 10 9")
    await room.stack("5 9 6 8", owner=room.bob)
    told = await room.bob.slash("blackjack", bet="50")
    own = await room.bob.press(told, "Play solo now")
    assert not own.is_private
    assert seat_line(own, "Bob").endswith("bet 50")
    assert "Bob" not in shared.text
    assert "On a table: 50." in (await room.bob.slash("balance")).text


async def test_a_solo_table_waits_for_nobody(room):
    await room.deal("10 10 10 9")
    await room.stack("5 9 6 8", owner=room.bob)
    own = await room.bob.slash("blackjack", solo=True)
    assert "Beat the dealer" in own.text
    assert "no hand in this round" in (await room.alice.press(own, "Hit")).text


async def test_a_thread_has_a_table_of_its_own(room):
    table = await room.deal("10 10 10 9")
    await table.handle.message.create_thread(name="side table")
    (thread,) = room.channel.threads
    await room.manager.slash("casino channels", add=room.channel)
    await room.stack("5 9 6 8", channel=thread)
    assert "`5♠` `6♦` 11" in (await room.bob.slash("blackjack", where=thread)).text


async def test_bets_go_back_if_the_next_round_cannot_be_posted(room):
    table = await room.deal("10 10 10 9")
    await room.bob.slash("blackjack", bet="50")
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await room.alice.press(table, "Stand")
    assert len(room.posts()) == 1
    assert "On a table" not in (await room.bob.slash("balance")).text
    assert await room.bob.chips() == "1,000"


async def test_nobody_plays_on_until_all_have_answered_insurance(room):
    table = await room.deal_together("10 9 A 10 9 K", [room.alice, room.bob])
    await room.alice.press(table, "Insurance")
    assert set(table.enabled) == {"Insurance", "No insurance", "Join", "Hint"}
    assert "`??`" in table.text
    assert "once the others have" in (await room.alice.press(table, "No insurance")).text

    await room.wait(20)

    assert table.text.startswith("### Dealer has blackjack.")
    assert "1,000 chips" in figures(table, "Alice")
    assert "900 chips" in figures(table, "Bob")


async def test_silence_only_declines_insurance_and_the_clock_starts_afresh(room):
    table = await room.deal("10 A 9 7")
    await room.wait(20 + 44)
    assert "Beat the dealer" in table.text
    await room.alice.press(table, "Stand")
    assert "**1,100 chips**" in table.text


async def test_each_seat_has_its_own_clock(room):
    table = await room.deal_together("2 10 7 2 10 10 3", [room.alice, room.bob])
    first_due = due(table)
    await room.wait(30)
    await room.alice.press(table, "Hit")
    await room.wait(15)
    assert "timed out" in seat_line(table, "Bob")
    assert seat_line(table, "Alice").startswith("⏳")
    assert due(table) == first_due + 5


async def test_twenty_players_who_keep_waiting_are_seated_in_turn(room):
    players = [room.add_player(f"Player{number:02}") for number in range(20)]
    await room.stack("10 " * 60)
    await players[0].slash("blackjack")
    for player in players[1:]:
        await player.press(await player.slash("blackjack"), "Keep waiting", after=0)

    seated = []
    for size in (1, 7, 7, 5):
        await room.wait(10)
        table = room.posts()[-1]
        batch = players[sum(seated) :][:size]
        for player in batch:
            await player.press(table, "Stand")
        assert table.text.count("**±0**") == size
        seated.append(size)

    assert len(room.posts()) == 2  # It moved down once, for those who typed their bets.


async def test_a_shoe_lasts_across_rounds_and_its_shuffle_is_announced(room):
    await room.manager.slash("casino rules", decks=1, penetration=25)
    shuffled, is_announced = [], True
    for _ in range(6):
        table = await room.alice.slash("blackjack")
        shuffled.append("Shuffled" in table.text)
        assert not re.search("[0-9a-f]{8}", re.sub("<.*?>", "", table.text))
        assert is_announced == shuffled[-1]
        for label in ("No insurance", "Stand"):
            if label in table.enabled:
                await room.alice.press(table, label)
        is_announced = "Shuffling for the next hand" in table.text
    assert shuffled[:2] == [True, False]
    assert True in shuffled[2:]


async def test_a_waiting_bet_is_cut_down_to_a_new_maximum(room):
    table = await room.deal("10 10 10 9  5 9 6 8")
    await room.bob.slash("blackjack", bet="1000")
    await room.manager.slash("casino rules", max_bet="50")
    await room.alice.press(table, "Stand")
    await room.wait(10)
    assert "In your wallet: 950. On a table: 50." in (await room.bob.slash("balance")).text


async def test_join_from_a_seated_player_leaves_the_table_where_it_is(room, after_a_round):
    table = await room.bob.slash("blackjack")
    await room.alice.press(table, "Join")
    again = await room.alice.press(table, "Join")
    assert again.is_private
    assert "no bet was taken" in again.text
    assert "Stand" in table.enabled


async def test_a_waiting_bet_stays_while_its_player_has_a_solo_hand_to_finish(room):
    shared = await room.deal("10 10 10 9")
    told = await room.bob.slash("blackjack", bet="200")
    await room.stack("5 9 6 8", owner=room.bob)
    await room.bob.slash("blackjack", bet="30", solo=True)
    assert "Finish the hand" in (await room.bob.press(told, "Play solo now")).text
    assert "Next round: **Bob**" in shared.text


async def test_the_next_round_keeps_the_message_where_the_bot_may_not_post(room):
    muted = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = room.guild.create_text_channel("muted", overwrites=muted)
    await room.stack("10 10 10 9 " * 2, channel=channel)
    table = await room.alice.slash("blackjack", where=channel)
    await room.bob.slash("blackjack", where=channel)
    await room.alice.press(table, "Stand")
    await room.wait(10)
    assert "**Bob**" in table.text and "Stand" in table.enabled
    assert "I may not post there" in (await room.manager.slash("casino log", channel=channel)).text


async def test_friends_who_join_a_slow_hand_stay_together(room):
    friends = [room.bob, room.add_player("Carol"), room.add_player("Dan")]
    table = await room.deal("10 " * 20)
    notices = [await friend.press(table, "Join", after=0) for friend in friends]
    await room.wait(28)
    await room.alice.press(table, "Stand")
    await room.alice.press(table, "Join")
    assert "4 players to act" in table.text
    assert all("30 seconds" in each.text and "Play solo now" in each.enabled for each in notices)


async def test_a_friend_who_has_waited_30_seconds_is_dealt_in_private(room):
    notice = await room.bob.press(await room.deal("10 " * 20), "Join")
    await room.wait(29)
    assert "**Bob**" not in notice.text
    await room.wait(1)
    assert notice.is_private and "**Bob** · bet 10" in notice.text


async def test_the_crown_goes_to_whoever_is_winning_the_evening_and_not_the_round(room):
    alice, bob = room.alice, room.bob
    table = await room.deal_together("10 10 10 10 8 9  10 10 10 9 10 9", [alice, bob])
    for bobs, alices in (("Stand", "Stand"), ("Play again", "Join"), ("Stand", "Stand")):
        await bob.press(table, bobs)
        await alice.press(table, alices)
    assert table.text.index("**Alice**") < table.text.index("**Bob**")
    assert figures(table, "Alice") == "👑 1,100 chips · +100 in 3 rounds"
    assert figures(table, "Bob") == "1,000 chips · ±0 in 2 rounds"
