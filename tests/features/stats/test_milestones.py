"""Milestones, and the offer of the daily chips, in a result."""

from bot.features.coach.service import coach
from tests.support.steps import play

WIN, NATURAL = "10 10 10 9", "A 9 K 7"


async def test_a_milestone_is_announced_once_and_listed_in_stats(room):
    assert "🏅 New milestone: a first blackjack!" in (await play(room, NATURAL)).text
    await room.restart()
    results = [(await play(room, cards)).text for cards in (NATURAL, *[WIN] * 4)]
    assert ["milestone" in text for text in results] == [False, False, False, True, False]
    stats = (await room.bob.slash("stats", player=room.alice)).text
    assert "**Milestones** 2 of 15\n-# 🏅 a first blackjack\n-# 🏅 five wins in a row" in stats
    assert await room.alice.chips() == "1,700"


async def test_a_shared_table_names_who_reached_it(room):
    table = await room.deal_together("10 A 9 10 K 9", [room.alice, room.bob])
    await room.alice.press(table, "Stand")
    assert "New milestone for **Bob**: a first blackjack!" in table.text


async def test_seats_that_reach_the_same_milestone_share_a_line(room):
    players = [room.alice, room.bob, room.add_player("Chidi")]
    table = await room.deal_together("10 10 10 10 10 10 10 9", players)
    for player in players:
        await player.press(table, "Stand")
    assert table.text.count("🏅") == 1
    assert "for **Alice**, **Bob**, and **Chidi**: a round that a whole table" in table.text


async def test_a_run_of_right_moves_is_announced_in_the_result_after_its_grade(room, monkeypatch):
    monkeypatch.setattr(coach, "RIGHT_IN_A_ROW", 2)
    for cards in (WIN, "6 6 5 10 2", WIN, "10 10 9 10"):
        assert "milestone" not in (await play(room, cards)).text
        await room.wait_for_grades()
    assert "a hundred right moves in a row" in (await play(room, WIN)).text
    await room.wait_for_grades()
    assert "milestone" not in (await play(room, WIN)).text


async def test_a_result_offers_the_daily_chips_only_while_they_are_ready(room):
    table = await play(room, WIN)
    await room.alice.press(table, "Daily chips")
    assert "**1,300 chips**" in table.text and "**Alice** gets 200 chips." in table.text
    assert "Daily chips" not in table.buttons
    assert await room.alice.chips() == "1,300"
    assert "Daily chips" not in (await play(room, WIN)).buttons
    await room.manager.slash("casino economy", daily="0")
    assert "Daily chips" not in (await play(room, WIN, player=room.bob)).buttons
