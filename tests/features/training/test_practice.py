"""Practice, as players see it."""

from bot.ui.button_ids import read_id, read_puzzle
from bot.ui.labels import move_label
from domain import Rules, best_move
from domain.strategy.charts import Spot, spot_of
from tests.support.steps import play, without_files


def situation_in(message):
    _, (_, puzzle, _) = read_id(next(iter(message.buttons.values()))["custom_id"])
    return read_puzzle(puzzle).situation(Rules())


async def test_practice_stays_in_one_private_message_and_touches_no_chips(room):
    await room.manager.slash("casino rules", surrender="off")
    message = await room.alice.slash("practice")
    for number in range(1, 6):
        assert f"hand {number}" in message.text and "Surrender" not in message.buttons
        assert (await room.alice.press(message, message.enabled[0], after=1)).id == message.id
        assert "of the 2" in message.text
        await room.alice.press(message, "Next", after=1)
    audit = await room.casino.audit()
    assert (message.is_private, audit.accounts, room.posts()) == (True, 0, [])


async def test_a_real_mistake_comes_back_until_it_is_fixed(room):
    await play(room, "6 6 5 10 10")
    await room.wait_for_grades()
    alice, times = room.alice, 0
    message = await alice.slash("practice")
    while "fixed this mistake" not in message.text:
        if "Next" in message.enabled:
            assert "1 mistake is left to fix." in message.text
            await alice.press(message, "Next", after=1)
        situation = situation_in(message)
        is_the_mistake = spot_of(situation) == Spot("hard", 11, 6)
        assert ("You missed one like this before" in message.text) == is_the_mistake
        times += is_the_mistake
        await alice.press(message, move_label(best_move(situation, Rules())), after=1)
    assert times == 2 and "left to fix" not in message.text
    assert "New milestone: a real mistake fixed in practice!" in message.text
    assert "0 of 1 move" in (await alice.slash("stats")).text


async def test_a_hand_counts_once_and_survives_a_restart(room):
    first, second = await room.alice.slash("practice"), await room.alice.slash("practice")
    assert first.text == second.text
    await room.restart()
    for message in (first, second):
        await room.alice.press(message, message.enabled[0])
    assert "hand 2" in (await room.alice.slash("practice")).text


async def test_the_chart_shows_progress_in_the_same_message_with_or_without_a_picture(room):
    await play(room, "6 6 5 10 10")
    await room.wait_for_grades()
    for channel, files in ((room.channel, 1), (without_files(room), 0)):
        message = await room.alice.slash("practice", channel)
        await room.alice.press(message, message.enabled[1], after=1)
        await room.alice.press(message, "My chart", after=1)
        assert "- 11 against the dealer's 6" in message.text
        assert len(message.handle.attachments) == files
        assert not (await room.alice.press(message, "Next", after=1)).handle.attachments


async def test_a_move_that_the_rules_no_longer_allow_is_refused(room):
    message = await room.alice.slash("practice")
    while "Surrender" not in message.enabled:
        await room.alice.press(await room.alice.press(message, message.enabled[0]), "Next")
    await room.manager.slash("casino rules", surrender="off")
    assert "rules have changed" in (await room.alice.press(message, "Surrender")).text


async def test_a_mistake_with_three_cards_comes_back_with_the_same_right_answer(room):
    table = await room.deal("A 4 2 10 5 2 10")
    for label in ("Hit", "Hit", "Stand"):  # The second is a hit on A,2,5 against a 4.
        await room.alice.press(table, label)
    await room.wait_for_grades()
    message = await room.alice.slash("practice")
    while "You missed one like this before" not in message.text:
        await room.alice.press(message, move_label(best_move(situation_in(message), Rules())))
        await room.alice.press(message, "Next")
    assert spot_of(situation_in(message)) == Spot("soft", 18, 4)
    assert "Yes, Stand is right" in (await room.alice.press(message, "Stand")).text
