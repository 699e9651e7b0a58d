"""The private line after a costly mistake."""

import asyncio

import pytest

from bot.core.work_queue import QueueFull
from bot.features.coach.service.coach import Coach

TWENTY = "10 6 10 10 10"


async def test_hitting_on_20_gets_one_private_line_until_tips_are_turned_off(room):
    alice = room.alice
    (tip,) = await alice.tips_after(await room.deal(TWENTY), "Hit")
    assert tip.is_private and "Tip" not in room.posts()[-1].text
    assert tip.text == (
        "-# Tip (a pair of 10s against the dealer's 6): Stand is better than Hit. "
        "92% of cards would take your 20 over 21."
    )
    await alice.press(tip, "Turn tips off")
    await room.restart()
    assert await alice.tips_after(await room.deal(TWENTY), "Hit") == []
    await alice.press(await alice.slash("history"), "Turn tips on")
    assert await alice.tips_after(await room.deal(TWENTY), "Hit")


async def test_tips_do_not_pile_up_and_the_last_goes_after_a_good_hand(room):
    def messages():
        return len(room.env.backend.messages[room.channel.id])

    table = await room.deal(" ".join([TWENTY] * 10))
    for _ in range(9):
        assert await room.alice.tips_after(table, "Hit")
        assert messages() == 2
        await room.alice.press(table, "Play again", after=2)
    await room.alice.press(table, "Stand")
    assert messages() == 1


@pytest.mark.parametrize("cards", [TWENTY, "10 10 6 9", "10 4 2 10 10"])
async def test_good_play_and_a_cheap_mistake_get_none(room, cards):
    assert await room.alice.tips_after(await room.deal(cards), "Stand") == []


async def test_there_is_none_in_company_or_where_hints_are_off(room):
    table = await room.deal_together("10 10 6 10 10 10 10 10", [room.alice, room.bob])
    assert await room.alice.tips_after(table, "Hit") == []
    assert await room.bob.tips_after(table, "Hit") == []
    await room.manager.slash("casino rules", hints="off")
    await room.stack(TWENTY, owner=room.alice)
    assert await room.alice.tips_after(await room.alice.slash("blackjack", solo=True), "Hit") == []


async def test_play_goes_on_while_a_tip_waits_and_a_full_queue_drops_it(room, monkeypatch):
    async def slow_review(*_):
        await room.env.external_wait(is_full.wait(), reason="a busy worker")
        raise QueueFull

    is_full = asyncio.Event()
    monkeypatch.setattr(room.casino[Coach], "review", slow_review)
    usual = len(room.bot.app.background)
    table = await room.alice.press(await room.deal(f"{TWENTY} 10 6 9 10"), "Hit")
    assert "Stand" in (await room.alice.press(table, "Play again", after=2)).enabled
    assert len(room.bot.app.background) == usual + 1
    is_full.set()
    await room.env.settle()
    assert len(room.bot.app.background) == usual
