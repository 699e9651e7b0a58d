"""The hint during a hand, and the tip after a costly mistake, as lines in the table."""

import asyncio

import pytest

from bot.core.work_queue import QueueFull
from bot.features.coach.service.coach import Coach

TWENTY = "10 6 10 10 10"


def messages(room):
    """This counts the private ones too."""
    return len(room.env.backend.messages[room.channel.id])


async def tips_after(player, table, label):
    await player.press(table, label)
    await player.room.env.settle()
    return [line for line in table.text.splitlines() if "💡" in line]


async def test_hitting_on_20_gets_one_line_until_tips_are_turned_off(room):
    alice, table = room.alice, await room.deal(TWENTY)
    assert await tips_after(alice, table, "Hit") == [
        "-# 💡 Tip (a pair of 10s against the dealer's 6): Stand is better than Hit, by 155.5 on "
        "average. 92% of cards would take your 20 over 21."
    ]
    await alice.press(table, "Turn tips off")
    await room.restart()
    assert await tips_after(alice, await room.deal(TWENTY), "Hit") == []
    await alice.press(await alice.slash("history"), "Turn tips on")
    assert await tips_after(alice, await room.deal(TWENTY), "Hit")


async def test_a_tip_uses_the_real_bet_and_follows_the_dealers_frame(room):
    (tip,) = await tips_after(room.alice, await room.deal("8 6 8 10 2", bet="20"), "Stand")
    assert "Split is better than Stand" in tip
    assert "On a bet of 20, " in tip


async def test_a_tip_gives_no_reason_that_is_about_another_move(room):
    (tip,) = await tips_after(room.alice, await room.deal("10 10 3 10 2"), "Double")
    assert "Hit is better than Double" in tip and "Standing" not in tip


async def test_a_close_call_on_a_small_bet_shows_two_different_figures(room):
    (hint,) = await tips_after(room.alice, table := await room.deal("10 10 5 9", bet="10"), "Hint")
    assert "Surrender" in hint
    assert "playing on loses 5.04 on average, and giving up loses only 5.00." in table.text


async def test_tips_do_not_pile_up_and_the_last_goes_after_a_good_hand(room):
    table = await room.deal(" ".join([TWENTY] * 4))
    for _ in range(3):
        assert len(await tips_after(room.alice, table, "Hit")) == 1
        await room.alice.press(table, "Play again", after=2)
    assert await tips_after(room.alice, table, "Stand") == []
    assert messages(room) == 1


async def test_a_hint_alone_is_in_the_table_until_the_next_move(room):
    table = await room.deal("2 10 3 10 4")
    (hint,) = await tips_after(room.alice, table, "Hint")
    assert "Hit" in hint and "Hint" not in table.buttons
    assert await tips_after(room.alice, table, "Hit") == []
    assert "`2♠` `3♦` `4♠` 9" in table.text and "Hint" in table.buttons
    assert messages(room) == 1


async def test_a_hint_in_company_is_private(room):
    table = await room.deal_together("2 10 10 3 10 10", [room.alice, room.bob])
    before = table.text
    hint = await room.alice.press(table, "Hint")
    assert hint.is_private and "Hit" in hint.text.splitlines()[0]
    assert table.text == before


@pytest.mark.parametrize("cards", [TWENTY, "10 10 6 9", "10 4 2 10 10"])
async def test_good_play_and_a_cheap_mistake_get_none(room, cards):
    assert await tips_after(room.alice, await room.deal(cards), "Stand") == []


async def test_there_is_none_in_company_or_where_hints_are_off(room):
    table = await room.deal_together("10 10 6 10 10 10 10 10", [room.alice, room.bob])
    before = messages(room)
    assert await tips_after(room.alice, table, "Hit") == []
    assert await tips_after(room.bob, table, "Hit") == []
    assert messages(room) == before
    await room.manager.slash("casino rules", hints="off")
    await room.stack(TWENTY, owner=room.alice)
    assert await tips_after(room.alice, await room.alice.slash("blackjack", solo=True), "Hit") == []


async def test_play_goes_on_while_a_tip_waits_and_a_full_queue_drops_it(room, monkeypatch):
    async def slow_judge(*_):
        await room.env.external_wait(is_full.wait(), reason="a busy worker")
        raise QueueFull

    is_full = asyncio.Event()
    monkeypatch.setattr(room.casino[Coach], "judge", slow_judge)
    usual = len(room.bot.app.background)
    table = await room.alice.press(await room.deal(f"{TWENTY} 10 6 9 10"), "Hit")
    assert "Stand" in (await room.alice.press(table, "Play again", after=2)).enabled
    assert len(room.bot.app.background) == usual + 1
    is_full.set()
    await room.env.settle()
    assert len(room.bot.app.background) == usual
