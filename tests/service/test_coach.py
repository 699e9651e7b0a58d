import asyncio

import pytest

from bot.service.casino import Casino
from domain import Move
from domain.stats import player_stats
from storage.shards import Shards
from tests.players import ALICE, SERVER, by, deal, play

WRONG, RIGHT = "6 6 5 10 10", "10 10 10 9"


async def stand_on(casino, cards, *, hint=False, channel=1):
    view = await deal(casino, cards, bet="10", channel=channel)
    if hint:
        await casino.tables.ask_hint(by(ALICE), view.table_id, view.id)
    await play(casino, view, Move.STAND)


async def report(casino):
    await casino.coach.grade_waiting(Shards())
    return (await casino.player_stats.page(SERVER, ALICE.id)).graded


async def test_a_round_with_a_hint_is_left_out(casino):
    await stand_on(casino, WRONG, hint=True)
    await stand_on(casino, RIGHT)
    found = await report(casino)
    assert (found.results.hands, found.decisions, found.mistakes) == (2, 1, 0)


async def test_ranking_needs_200_decisions(casino):
    await stand_on(casino, WRONG)
    for _ in range(2):
        await asyncio.gather(*(stand_on(casino, RIGHT, channel=number) for number in range(99)))
    assert (await report(casino)).skill is None
    await stand_on(casino, RIGHT)
    assert (await report(casino)).skill == pytest.approx(-833_490 / 200, abs=1)


async def test_hints_in_more_than_a_tenth_of_recent_rounds_cost_the_rank(casino, monkeypatch):
    monkeypatch.setattr(player_stats, "RANKED_DECISIONS", 1)
    for number in range(10):
        await stand_on(casino, RIGHT, hint=number == 0)
    assert (await report(casino)).skill == 0
    await stand_on(casino, RIGHT, hint=True)
    assert (await report(casino)).skill is None


async def test_two_graders_count_a_seat_once(casino):
    await stand_on(casino, WRONG)
    await asyncio.gather(*(casino.coach.grade_waiting(Shards()) for _ in range(2)))
    assert (await report(casino)).mistakes == 1


async def test_a_process_grades_only_its_own_shards(casino):
    await stand_on(casino, WRONG)
    for ids, graded in (((0,), 0), ((1,), 1)):
        await casino.coach.grade_waiting(Shards(2, ids))
        stats = await casino.player_stats.page(SERVER, ALICE.id)
        assert (stats.results.hands, stats.graded.decisions) == (1, graded)


async def test_a_hint_comes_from_a_process_of_its_own(casino):
    view = await deal(casino, WRONG)
    question = await casino.tables.ask_hint(by(ALICE), view.table_id, view.id)
    coach = Casino(casino.database).coach
    try:
        assert next(iter((await coach.hint(question)).values)) is Move.DOUBLE
    finally:
        coach.stop()
