"""What a player alone sees: a first hand, the dealer's frame and their sitting."""

import re

import pytest

from bot.discord_ui.app import App

DEALER_DRAWS_TO_21 = "10♠ 6♥ 10♦ 9♣ A♥ 5♦"
WIN = "10 10 10 9 "


def words(table):
    """Cards are no words, and a countdown is three."""
    text = re.sub("<t:.*?>", "in 45 seconds", re.sub("`.*?`", "", table.text))
    return [word for word in text.split() if re.search(r"\w", word)]


async def test_a_first_hand_on_a_real_shoe_has_at_most_25_words_and_no_hash(room):
    tables = []
    for number in range(12):
        channel = room.guild.create_text_channel(f"table-{number}")
        player = room.add_player(f"Player{number}")
        tables.append(await player.slash("blackjack", channel, solo=number % 2 == 0))
    in_play = [table for table in tables if "Hit" in table.enabled]
    assert len(in_play) >= 4
    for table in in_play:
        assert len(words(table)) <= 25, table.text
        assert table.text.startswith("Beat the dealer. Don't go over 21.")
        assert "990 chips" in table.text
        assert table.text.endswith("\n-# Shuffled · 308 cards left")
        assert all("`" in line for line in table.text.splitlines() if line.startswith("#"))
        assert table.enabled == list(table.buttons)
    assert not [table for table in tables if re.search("[0-9a-f]{8}", " ".join(words(table)))]


async def test_a_first_hand_against_an_ace_gives_the_price_of_insurance_in_few_words(room):
    table = await room.deal("10 A 9 7")
    assert table.text.startswith("### Insure for 50?\nIt pays 100 on a dealer blackjack.")
    assert len(words(table)) + len(["Shuffled", "308", "cards", "left"]) <= 26, table.text


async def test_the_goal_is_given_only_for_a_players_first_three_hands(room):
    table, goals = await room.deal(WIN * 5), []
    for _ in range(4):
        goals.append("Beat the dealer" in table.text)
        await room.alice.press(table, "Stand")
        await room.alice.press(table, "Play again")
    assert goals == [True, True, True, False]


async def test_the_frame_says_why_the_dealer_draws_to_a_soft_17(room):
    await room.manager.slash("casino rules", soft17="hit")
    table = await room.deal("10 6 10 A 2")
    await room.alice.tap(table, "Stand")
    assert "The dealer hits soft 17." in table.text


async def test_the_hole_card_is_turned_a_second_before_a_result_that_is_already_paid(room):
    table = await room.deal(DEALER_DRAWS_TO_21)
    await room.alice.tap(table, "Stand")
    assert table.text.startswith("### The dealer draws…")
    assert "`6♥` `9♣` 15" in table.text
    assert not re.search("A♥|21|lose|900|-100", re.sub("<.*?>", "", table.text))
    assert table.enabled == []
    assert await room.alice.chips() == "900"
    await room.wait(0.9)
    assert table.enabled == []
    await room.wait(0.2)
    assert "Dealer's 21 beats your 20" in table.text


@pytest.mark.parametrize("why", ["no draw", "reveal off", "load"])
async def test_the_frame_is_skipped(room, monkeypatch, why):
    if why == "reveal off":
        answer = await room.manager.slash("casino rules", reveal=False)
        assert "Dealer's pause: **off**" in answer.text
    if why == "load":
        monkeypatch.setattr(App, "is_busy", True)
    table = await room.deal("10 10 9 10" if why == "no draw" else DEALER_DRAWS_TO_21)
    await room.alice.tap(table, "Stand")
    assert table.text.startswith("### You lose 100.")


async def test_a_hand_that_has_stood_has_one_total_while_the_dealer_draws(room):
    table = await room.deal("A 6 7 10 10")
    assert "8 or 18" in table.text
    await room.alice.tap(table, "Stand")
    assert "The dealer draws" in table.text and "`7♦` 18" in table.text


async def test_a_restart_during_the_frame_still_shows_the_result_and_pays_once(room):
    table = await room.deal("10 6 10 9 10")
    await room.alice.tap(table, "Stand")
    await room.restart()
    await room.wait(15)
    assert table.text.startswith("### You win 100.")
    assert await room.alice.chips() == "1,100"


async def test_a_result_shows_the_sitting_until_half_an_hour_away_ends_it(room):
    table = await room.deal(WIN * 3)
    await room.alice.press(table, "Stand")
    assert "in a row" not in table.text
    await room.alice.press(table, "×2")
    await room.alice.press(table, "Stand")
    assert "**1,300 chips** · +300 in 2 rounds\n🔥 2 wins in a row" in table.text

    table = await room.alice.press(table, "Play again", after=1800)
    await room.alice.press(table, "Stand")

    assert "**1,500 chips** · +200 in 1 round" in table.text
    assert "in a row" not in table.text
