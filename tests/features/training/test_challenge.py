"""The daily challenge, as players see it."""

import json
import re

import discord

from bot.features.coach.service.tips import Tips
from bot.features.privacy.service import Privacy
from bot.hosting.service import Hosting
from bot.ui.labels import move_label
from domain.economy.accounts import DAY
from domain.training.challenge import CALENDAR, challenge_of
from tests.support.steps import another_server, in_private, lines


def best_labels(room):
    today = challenge_of(CALENDAR.day(room.casino.clock.now()))
    return [move_label(question.advice.best) for question in today]


async def answer(room, player, message, numbers, wrong=(), labels=None):
    labels = labels or best_labels(room)
    for number in numbers:
        other = next(label for label in message.enabled if label != labels[number])
        await player.press(message, other if number in wrong else labels[number], after=1)
        await player.press(message, "Next", after=1)
    return message


async def finish(room, player, wrong=()):
    return await answer(room, player, await player.slash("challenge"), range(10), wrong)


async def test_each_answer_gets_the_right_move_and_its_reason(room):
    message, (best, *_) = await room.alice.slash("challenge"), best_labels(room)
    assert message.is_private and "1 of 10" in message.text
    await room.alice.press(message, "Double")
    assert re.search(f"❌ .* is {best}.\n.*\\d%.*\n-# You chose Double", message.text)
    assert message.enabled == ["Next"]


async def test_the_end_has_the_score_the_streak_and_the_board_and_may_pay_nothing(room):
    await room.manager.slash("casino economy", challenge=False)
    assert "🏅 New milestone: a perfect daily challenge!" in (await finish(room, room.bob)).text
    end = await finish(room, room.alice, wrong=(0, 8, 9))
    assert lines(end)[:3] == ["### You got 7 of 10", "🟥" + "🟩" * 7 + "🟥🟥", "Streak: 1 day."]
    assert "2 players have finished here, and got 8.5 right on average." in end.text
    assert {"🥇 Bob · **10/10**", "🥈 **Alice** · **7/10** ◄"} <= set(lines(end))
    assert "milestone" not in (await room.bob.slash("challenge")).text
    audit = await room.casino.audit()
    assert (audit.accounts, audit.transfers, room.posts()) == (0, 0, [])


async def test_each_right_answer_pays_once_in_the_server_where_the_try_ends(room):
    channel, alice_there = another_server(room, room.alice)
    begun = await alice_there.slash("challenge", channel)
    assert "Each right answer pays 20 chips." in begun.text
    await answer(room, alice_there, begun, range(9), wrong=(0, 1, 2))
    end = await answer(room, room.alice, await room.alice.slash("challenge"), [9])
    assert "It paid you 140 chips." in end.text
    await answer(room, alice_there, begun, [9])
    assert "You got 7 of 10" in begun.text and "paid" not in begun.text
    assert "It paid you 140 chips." in (await room.alice.slash("challenge")).text
    assert "You start with 1,000" in (await alice_there.slash("balance", channel)).text
    home = await room.alice.slash("balance")
    assert "You have 1,140 chips" in home.text and "Daily challenge" not in home.buttons
    assert "+140** · Daily challenge" in (await room.alice.press(home, "Statement")).text


async def test_share_posts_a_grid_that_names_no_card_and_no_move_once(room):
    player = room.add_player("@everyone")
    end = await finish(room, player, wrong=(1,))
    await player.press(end, "Share")
    assert "already" in (await player.press(end, "Share")).text
    (post,) = room.posts()
    assert lines(post)[1:] == [
        "**\\@everyone** got 9 of 10.",
        "🟩🟥" + "🟩" * 8,
        "-# Streak: 1 day. Try it with /challenge.",
    ]


async def test_there_is_one_try_across_messages_restarts_and_servers(room):
    alice, labels = room.alice, best_labels(room)
    first, second = await alice.slash("challenge"), await alice.slash("challenge")
    await alice.press(first, "Double")
    await room.restart()
    assert "You chose Double" in (await alice.press(second, labels[0])).text
    await room.manager.slash("casino rules", decks=1, surrender="off")
    resumed = await alice.slash("challenge")
    assert "2 of 10" in resumed.text
    await answer(room, alice, resumed, range(1, 10))
    channel, alice_there = another_server(room, alice)
    assert "🥇 **Alice** · **9/10** ◄" in lines(await alice_there.slash("challenge", channel))
    alone = (await in_private(alice, "challenge")).text
    assert "9 of 10" in alone and "board" not in alone


async def test_a_try_outlasts_midnight_but_not_the_start_of_the_next(room):
    labels, late = best_labels(room), await room.bob.slash("challenge")
    message = await answer(room, room.alice, await room.alice.slash("challenge"), range(9))
    await room.skip(DAY)
    assert "10 of 10" in (await answer(room, room.alice, message, [9], labels=labels)).text
    assert "Streak: 2 days in a row." in (await finish(room, room.alice)).text
    await room.bob.slash("challenge")
    assert "That challenge is over" in (await room.bob.press(late, "Hit")).text


async def test_a_banned_player_leaves_the_board_and_cannot_share(room):
    end = await finish(room, room.bob)
    role = room.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    await room.add_player("Mod", roles=[role]).slash("moderate ban", player=room.bob)
    board = (await finish(room, room.alice, wrong=[0])).text
    assert "Bob" not in board and "1 player has finished" in board
    assert "banned" in (await room.bob.press(end, "Share")).text


async def test_training_with_no_account_can_be_fetched_and_deleted(room):
    async def stored():
        data = json.loads((await room.casino[Privacy].my_data(room.alice.id)).data)
        return {name for name, rows in data.items() if rows} - {"about"}

    await room.manager.slash("casino economy", challenge=False)
    await finish(room, room.alice)
    hand = await room.alice.slash("practice")
    await room.alice.press(hand, hand.enabled[0])
    await room.casino[Tips].switch(room.alice.id, off=True)
    tables = {"challenge_attempts", "challenge_scores", "practice", "milestones", "tips"}
    assert await stored() == tables
    assert await room.casino[Hosting].has_other_records(room.alice.id)
    await room.casino[Privacy].delete(room.alice.id)
    assert await stored() == {"challenge_attempts"}
    await room.skip(DAY)
    await room.wait(5)
    assert await stored() == set()


async def test_deleting_data_gives_no_second_try_and_keeps_no_answer_or_streak(room):
    first = await answer(room, room.alice, await room.alice.slash("challenge"), [0], wrong=[0])
    await room.bob.slash("challenge")
    for player in (room.alice, room.alice, room.bob):
        await room.casino[Privacy].delete(player.id)
    await room.restart()
    assert "your one try" in (await room.alice.slash("challenge")).text
    assert "your one try" in (await room.alice.press(first, "Hit")).text
    data = json.loads((await room.casino[Privacy].my_data(room.alice.id)).data)
    assert [(row["answers"], row["streak"]) for row in data["challenge_attempts"]] == [("[]", 0)]
    assert "1 of 10" in (await room.bob.slash("challenge")).text  # He had answered nothing.
    await room.skip(DAY)
    assert "Streak: 1 day." in (await finish(room, room.alice)).text


async def test_a_share_that_discord_refused_can_be_tried_again(room):
    end = await finish(room, room.alice)
    room.env.inject_error("POST", "/interactions/*/*/callback", status=403, code=50013, times=1)
    await room.alice.press(end, "Share")
    assert room.posts() == []
    await room.alice.press(end, "Share", after=1)
    (post,) = room.posts()
    assert "got 10 of 10" in post.text


async def test_the_command_resumes_a_try_that_midnight_interrupted(room):
    labels = best_labels(room)
    await answer(room, room.alice, await room.alice.slash("challenge"), range(8))
    await room.skip(DAY)
    resumed = await room.alice.slash("challenge")
    assert "9 of 10" in resumed.text
    end = await answer(room, room.alice, resumed, [8, 9], labels=labels)
    assert "You got 10 of 10" in end.text and "A new challenge has begun" in end.text
    assert "Streak: 2 days in a row." in (await finish(room, room.alice)).text


async def test_a_streak_is_kept_across_a_day_in_utc_that_the_player_never_skipped(room):
    await room.skip(DAY - room.casino.clock.now() % DAY - 1800)
    await finish(room, room.alice)
    await room.skip(DAY + 3600)
    assert "Streak: 2 days in a row." in (await finish(room, room.alice)).text
