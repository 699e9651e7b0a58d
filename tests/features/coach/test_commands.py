"""Hints, grades and the rules' worth, as players see them."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot.features.stats.service import Statistics
from domain.stats import player_stats


async def stand_on(room, cards, player=None, bet="100", hint=False):
    await room.stack(cards, owner=player)
    player, solo = player or room.alice, player is not None
    table = await player.slash("blackjack", bet=bet, solo=solo)
    if hint:
        await player.press(table, "Hint")
    await player.press(table, "Stand")


async def hint_in(table, player):
    """The two lines that a hint adds to the table of a player alone."""
    await player.press(table, "Hint")
    move, reason, *_ = table.text.partition("💡 ")[2].splitlines()
    return move, reason


async def test_a_hint_in_company_privately_gives_each_moves_worth_in_chips(room):
    table = await room.deal_together("10 10 10 6 10 9", [room.alice, room.bob])
    hint = await room.alice.press(table, "Hint")
    assert hint.is_private
    assert hint.text.startswith("### Best move: Surrender")
    for line in ("Surrender   -50.00", "Hit         -53.47", "Stand       -54.10"):
        assert line in hint.text


async def test_a_hint_knows_neither_the_hole_card_nor_the_shoe(room):
    hints = []
    for player, cards in ((room.alice, "10 10 6 9 5 5 5"), (room.bob, "10 10 6 2 K K K")):
        await room.stack(cards, owner=player)
        table = await player.slash("blackjack", solo=True)
        hints.append(await hint_in(table, player))
    assert hints[0] == hints[1]


async def test_a_hint_leaves_out_what_the_player_cannot_afford(room):
    table = await room.deal("6 6 5 10", bet="all")
    move, _ = await hint_in(table, room.alice)
    assert move == "**Best move: Hit**"
    assert "Double" not in table.text


async def test_a_hint_advises_against_insurance(room):
    move, _ = await hint_in(await room.deal("10 A 9 K"), room.alice)
    assert move == "**Best move: No insurance**"


async def test_hints_can_be_switched_off(room):
    table = await room.deal("2 10 3 9 4")
    await room.manager.slash("casino rules", hints="off")
    assert "turned hints off" in (await room.alice.press(table, "Hint")).text
    await room.alice.press(table, "Hit")
    assert "Hint" not in table.enabled


async def test_history_and_stats_show_a_mistake_and_its_cost(room):
    await stand_on(room, "6 6 5 10 10")  # doubling is worth +68.3, and standing -15.1
    await stand_on(room, "10 10 10 9")
    assert "still being checked" in (await room.alice.slash("history")).text

    await room.wait_for_grades()

    history = (await room.alice.slash("history")).text
    habit = "stand instead of double (11 against the dealer's 6)"
    assert f"Mistake: {habit}. On average that costs 83.3" in history
    assert "No mistakes" in history
    stats = (await room.alice.slash("stats")).text
    assert "**Accuracy** 50.0%\n-# 1 of 2 moves were right." in stats
    assert f"**Costliest mistake** {habit}" in stats
    assert "Made 1 time. On average that costs 83.3 chips." in stats
    assert "**Luck** +284 chips\n-# The same bets and moves end at -84 chips on average" in stats


async def test_a_timeout_is_no_mistake_and_counts_for_neither_accuracy_nor_habits(room):
    await room.alice.press(await room.deal("2 6 3 10 6 10"), "Hit")  # It then stands on 11.
    await room.wait(610)
    history = (await room.alice.slash("history")).text
    assert "Time ran out, so your hand stood." in history
    assert "No mistakes." in history
    stats = (await room.alice.slash("stats")).text
    assert "**Accuracy** 100.0%\n-# 1 of 1 move" in stats
    assert "Costliest" not in stats
    graded = (await room.casino[Statistics].page(room.guild.id, room.alice.id)).graded
    assert (graded.decisions, graded.given_away) == (1, 0)


async def test_a_grade_that_a_restart_interrupted_still_comes(room):
    await stand_on(room, "6 6 5 10 10")
    await room.restart()
    await room.wait_for_grades()
    assert "Mistake" in (await room.alice.slash("history")).text


async def test_skill_ranks_by_value_given_away_whatever_the_bet_or_the_luck(room, monkeypatch):
    monkeypatch.setattr(player_stats, "RANKED_DECISIONS", 2)
    carol, dave = room.add_player("Carol"), room.add_player("Dave")
    for _ in range(2):
        await stand_on(room, "10 10 9 10", room.alice)  # right, and loses
        await stand_on(room, "6 6 5 10 10", room.bob, bet="10")  # wrong, and wins
        await stand_on(room, "6 6 5 10 10", carol, bet="500")
    await stand_on(room, "10 10 9 10", dave)
    await room.wait_for_grades()

    board = (await dave.slash("leaderboard", by="skill")).text.replace("\u00a0", " ")

    assert "🥇 Alice · **100.00**" in board
    assert "🥈 Bob · **-733.49**" in board
    assert "🥈 Carol · **-733.49**" in board
    assert "Dave" not in board
    assert "833.49 behind Alice" in (await carol.slash("leaderboard", by="skill")).text
    assert "**Skill** 100.00 of 100" in (await room.alice.slash("stats")).text


async def test_rules_gives_the_house_edge_and_the_chart(room):
    rules = await room.alice.slash("rules")
    assert "pays 3 to 2: a bet of 10 wins 15." in rules.text
    assert "lose about **0.33 of every 100**" in rules.text and "edge: 0.33%" in rules.text
    assert Image.open(BytesIO(await rules.file())).format == "PNG"
    (alt,) = [item["description"] for part in rules.parts for item in part.get("items", ())]
    assert "11 D A:H" in alt
    assert len(alt) <= 1024


async def test_history_names_a_natural_but_not_a_split_21(room):
    await room.deal("A 9 K 7")
    await room.alice.press(await room.deal("A 9 A 10 K 5"), "Split")
    history = (await room.alice.slash("history")).text
    assert "`A♠` `K♦` blackjack" in history
    assert "`A♠` `K♠` 21" in history


async def test_the_charts_move_is_a_finer_point_and_no_mistake(room):
    await stand_on(room, "10 4 2 10 10")
    await room.wait_for_grades()
    history = (await room.alice.slash("history")).text
    assert "No mistakes.\n-# A finer point (12 against the dealer's 4): you followed" in history
    assert "with these very cards Hit is slightly better." in history
    stats = (await room.alice.slash("stats")).text
    assert "**Accuracy** 100.0%" in stats and "no card counting" in stats
    assert "Costliest" not in stats


async def test_like_mistakes_make_a_habit_that_outranks_one_large_mistake(room):
    await stand_on(room, "6 6 5 10 10", bet="500")
    for cards in ("10 7 4 10", "10 8 5 10", "10 10 6 10") * 3:
        await stand_on(room, cards, bet="10")
    await room.wait_for_grades()
    stats = (await room.alice.slash("stats")).text
    habit = "stand instead of hit or surrender (14 to 16 against the dealer's 7 to 10)"
    assert f"**Costliest habit** {habit}\n-# Made 9 times." in stats
    assert re.search(r"About one player in \d has better luck", stats)


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [
        ("10 6 4 10", "in 42% of hands like this, and another card would take you over 46%"),
        ("10 6 9 10", "84% of cards would take your 19 over 21."),
        ("A 7 8 10", "Your 19 already wins 77% of the time, and only 15% of cards would"),
        ("10 7 6 10", "16 wins only 26% of the time, so another card is worth the 61% risk"),
        ("2 10 3 9", "No card can take you over 21, and standing on 5 wins only 23% of the time."),
        ("6 6 5 10", "With exactly one more card you win 64% of the time and lose only 30%, so"),
        ("8 10 8 9", "playing the pair as two hands loses only 47.5 on average"),
        ("10 10 6 9", "On a bet of 100, playing on loses 53.5 on average"),
        ("10 A 9 9", "The dealer has blackjack only 30.7% of the time"),
    ],
)
async def test_a_hint_leads_with_its_reason(room, cards, sentence):
    _, reason = await hint_in(await room.deal(cards), room.alice)
    assert sentence in reason
