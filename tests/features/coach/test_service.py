import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

import pytest

from bot.core.casino import Casino
from bot.core.work_queue import QueueFull, TookTooLong
from bot.features.coach.service import coach
from bot.features.coach.service.coach import Coach
from bot.features.stats.service import Statistics
from bot.features.tables.service.tables import Tables
from domain import Move, Rules
from domain.stats import player_stats
from storage import strategies
from storage.player_stats import ungraded
from storage.shards import Shards
from tests.support.players import ALICE, SERVER, by, deal, play

WRONG, RIGHT = "6 6 5 10 10", "10 10 10 9"
FIVE_ACES = '[[[[1, 1, 1, 1, 1], 6, ["hit", "stand"], 1], "stand"]]'


async def stand_on(casino, cards, *, hint=False, channel=1):
    view = await deal(casino, cards, bet="10", channel=channel)
    if hint:
        await casino[Tables].ask_hint(by(ALICE), view.table_id, view.id)
    await play(casino, view, Move.STAND)


async def report(casino):
    await casino[Coach].grade_waiting(Shards())
    return (await casino[Statistics].page(SERVER, ALICE.id)).graded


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
    await asyncio.gather(*(casino[Coach].grade_waiting(Shards()) for _ in range(2)))
    assert (await report(casino)).mistakes == 1


async def test_a_process_grades_only_its_own_shards(casino):
    await stand_on(casino, WRONG)
    for ids, graded in (((0,), 0), ((1,), 1)):
        await casino[Coach].grade_waiting(Shards(2, ids))
        stats = await casino[Statistics].page(SERVER, ALICE.id)
        assert (stats.results.hands, stats.graded.decisions) == (1, graded)


def without_worker(casino):
    """The same casino after a restart, which may not start its worker."""
    return Casino(casino.database, casino.clock, new_worker=lambda: pytest.fail("It was started"))


async def test_a_hint_needs_no_worker(casino):
    view = await deal(casino, WRONG)
    question, _ = await casino[Tables].ask_hint(by(ALICE), view.table_id, view.id)
    assert (await without_worker(casino)[Coach].hint(question)).advice.best is Move.DOUBLE


async def test_a_quiet_server_is_graded_with_a_stored_strategy_and_no_worker(casino):
    found = await casino[Coach].strategy(Rules())
    await stand_on(casino, WRONG)
    restarted = without_worker(casino)[Coach]
    await restarted.grade_waiting(Shards())
    assert await restarted.strategy(Rules(penetration=50)) == found
    assert (await casino[Statistics].page(SERVER, ALICE.id)).graded.mistakes == 1


@pytest.mark.parametrize("cause", ["damage", "a new release", "other rules in its place"])
async def test_a_stored_strategy_that_may_be_wrong_is_worked_out_again(casino, monkeypatch, cause):
    monkeypatch.setattr(strategies, "PLACES", 1)
    found = await casino[Coach].strategy(Rules())
    if cause == "damage":
        await damage(casino, """UPDATE notes SET value = replace(value, '"H"', '"S"')""")
    elif cause == "a new release":
        monkeypatch.setattr(coach, "__version__", "99")
    else:
        await casino[Coach].strategy(Rules(decks=1))
    monkeypatch.setattr(coach, "best_play", lambda _: found._replace(expected_return=1.0))
    restarted = Casino(casino.database, new_worker=ThreadPoolExecutor)
    assert await restarted[Coach].strategy(Rules()) == (1.0, found.chart)
    restarted.queues.stop()


@pytest.mark.parametrize("refusal", [QueueFull, TookTooLong])
async def test_a_full_or_slow_queue_is_not_taken_for_damage(casino, monkeypatch, refusal):
    for number in range(11):
        await stand_on(casino, WRONG, channel=number)
    with monkeypatch.context() as patch, pytest.raises(refusal):
        patch.setattr(casino.queues.grades, "run", AsyncMock(side_effect=refusal))
        await casino[Coach].grade_waiting(Shards())
    assert (await report(casino)).mistakes == 11


async def damage(casino, statement):
    await casino.database.write_exclusively(
        lambda unit: unit.execute(lambda connection: connection.exec_driver_sql(statement).close())
    )


@pytest.mark.parametrize(
    ("change", "hands"),
    [
        ("hands = '[[\"6'", 1),
        ("hands = '[]'", 1),
        ("""hands = '[["1O♠ 10♥",100,"push",0]]'""", 1),
        ("rules = 'docks=6'", 1),
        ("decisions = ''", 1),
        ('decisions = \'[[[[99, 5], 6, ["hit", "stand"], 1], "double"]]\'', 1),
        ('decisions = \'[[[[5, 6], 6, ["hit", "stand"], 1], "double"]]\'', 1),
        (f"rules = 'decks=1', decisions = '{FIVE_ACES}'", 2),
    ],
)
async def test_a_damaged_seat_stops_the_grading_of_no_other(casino, caplog, change, hands):
    await stand_on(casino, WRONG)
    await damage(casino, f"UPDATE seats SET {change}")
    await stand_on(casino, WRONG)
    found = await report(casino)
    assert (found.results.hands, found.decisions, found.mistakes) == (hands, 1, 1)
    assert "eat 1 cannot be" in caplog.text
    assert await casino.database.read(ungraded, Shards(), 10) == {}


@pytest.mark.parametrize(
    "damaged",
    [
        "substr(report, 1, 30)",
        "replace(report, 'mistakes', 'mistokes')",
        "replace(report, 'hands', 'hends')",
        "replace(report, '\"mistakes\":1', '\"mistakes\":null')",
    ],
)
async def test_damaged_statistics_are_rebuilt_from_the_seats(casino, damaged):
    await stand_on(casino, WRONG)
    await report(casino)
    await damage(casino, f"UPDATE reports SET report = {damaged}")
    assert (await casino[Statistics].page(SERVER, ALICE.id)).results.hands == 1
    await stand_on(casino, RIGHT)
    await casino[Coach].grade_waiting(Shards())
    found = await report(casino)
    assert (found.results.hands, found.decisions, found.mistakes) == (2, 2, 1)


async def test_all_who_ask_for_one_strategy_share_a_place_in_the_queue(casino):
    found = await asyncio.gather(*(casino[Coach].strategy(Rules(), SERVER) for _ in range(40)))
    assert all(each is found[0] for each in found)


async def test_a_strategy_that_was_refused_can_be_asked_for_again(casino, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(coach, "best_play", lambda rules: release.wait(60) and rules.decks)
    asked = {
        asyncio.create_task(casino[Coach].strategy(Rules(decks=decks), SERVER)): decks
        for decks in (1, 2, 3)
    }
    (refused,), others = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
    with pytest.raises(QueueFull):
        await refused
    release.set()
    assert [await each for each in others] == [asked[each] for each in others]
    assert await casino[Coach].strategy(Rules(decks=asked[refused]), SERVER) == asked[refused]


@pytest.mark.parametrize("worse", [{"decks": 2}, {"decks": 1, "payout": "6:5"}])
async def test_only_one_deck_paying_three_to_two_can_favour_the_player(casino, worse):
    kindest = Rules(**worse).changed(["soft17=stand", "resplit_aces=on", "surrender=late"])
    assert (await casino[Coach].strategy(kindest)).expected_return < 0
