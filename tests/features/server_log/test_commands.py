"""The log never loses an action, and leaves rounds out."""

import re

from bot.core.server_log import Event
from bot.features.exports.service import Sheet
from bot.features.privacy.service import Privacy
from bot.features.server_log import screens
from tests.support.steps import grant, open_log, play

LOSS = "10 10 9 10"


def count(lines, words):
    return sum(words in line for line in lines)


def test_each_event_has_words():
    composed = {Event.SETTINGS, Event.CHANNEL_DELETED, Event.EXPORT, Event.IMPORT}
    assert set(Event) == screens._SENTENCES.keys() | composed
    assert screens._EXPORTS.keys() == set(Sheet)


async def test_gifts_and_top_ups_are_logged(room):
    read_log = await open_log(room)
    await room.bob.slash("give", player=room.alice, amount="25")
    await room.bob.slash("give", player=room.alice, amount="5k")
    await play(room, LOSS, bet="all")
    await room.alice.press(await room.alice.slash("balance"), "Top up")
    *_, gift, top_up = await read_log()
    assert gift == "**Bob** gave 25 chips to **Alice**."
    assert top_up == "**Alice** took a top-up of 100 chips."


async def test_actions_outlast_a_restart_and_a_channel_that_refuses_them(room):
    read_log = await open_log(room)
    await read_log()
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=7)
    for amount in "12345":
        await grant(room, room.manager, amount)
    assert count(await read_log(), "granted") == 0
    await room.restart()
    await room.wait(90)
    _, *grants = await read_log()
    assert [re.search(r"granted (\d)", line)[1] for line in grants] == list("12345")
    assert all(re.search(r"Reason: Prize \(<t:\d+:f>\)$", line) for line in grants)


async def test_the_actions_of_a_deleted_log_channel_go_to_the_next_one(room):
    first = room.guild.create_text_channel("first")
    await room.manager.slash("casino log", channel=first)
    await room.bot.get_channel(first.id).delete()
    await grant(room, room.manager, "5")
    await room.manager.slash("casino log", off=True)
    await room.wait(10)
    read_log = await open_log(room)
    await room.wait(20)
    assert count(await read_log(), "granted 5 chips to **Manager**") == 1


async def test_a_busy_log_lists_each_action_and_no_round(room):
    read_log = await open_log(room)
    for number in range(12):
        player = room.add_player(f"P{number}")
        await play(room, "A 9 K 7", player=player)
        await room.manager.slash("casino grant", player=player, amount="5", reason="*" * 200)
        await room.skip(0.3)
    await room.wait(20)
    _, *lines = await read_log()
    assert count(lines, "granted") == len(lines) == 12


async def test_a_waiting_action_loses_the_name_of_someone_who_deletes_their_data(room):
    read_log = await open_log(room)
    await grant(room, room.alice, "5")
    await room.alice.slash("give", player=room.bob, amount="7")
    await room.casino[Privacy].delete(room.alice.id)
    assert (await read_log())[1:] == [
        "**Manager** granted 5 chips to **Unnamed player**, who now has 1,005.",
        "**Unnamed player** gave 7 chips to **Bob**.",
    ]
