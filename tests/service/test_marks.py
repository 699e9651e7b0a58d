"""Ranks on large boards. Here a board is large from a handful of players on."""

import asyncio
from random import Random

import pytest
from sqlalchemy import select

from bot.service.base import Person
from bot.service.casino import open_casino
from bot.service.imports import IN_DISCORD
from bot.service.leaderboards import BoardQuery
from domain.economy.accounts import DAY
from domain.moves import Move
from domain.stats.leaderboards import Board, Period
from storage import schema
from storage.db.batch import Scope
from storage.leaderboards import drop_past_periods
from storage.shards import Shards
from tests.players import SERVER, by, deal, play

PLAYERS = [Person(user_id, f"Player {user_id}") for user_id in range(1, 10)]
OTHER_SERVER = 5
QUERIES = [
    BoardQuery(board, period)
    for board in Board
    for period in (Period if board.has_periods else [Period.SEASON])
]


@pytest.fixture(autouse=True)
def small_numbers(monkeypatch):
    monkeypatch.setattr("storage.marks.SPACING", 1)
    monkeypatch.setattr("domain.stats.player_stats.RANKED_DECISIONS", 1)


async def play_round(casino, luck, person, server=SERVER):
    cards = f"10 10 {luck.choice('6789')} {luck.choice('778')}"
    view = await deal(casino, cards, luck.choice(["10", "20", "50"]), person, person.id, server)
    await play(casino, view, Move.STAND, person)


async def play_all(casino, luck):
    servers = (SERVER, OTHER_SERVER)
    await asyncio.gather(*(play_round(casino, luck, p, s) for p in PLAYERS for s in servers))
    await casino.coach.grade_waiting(Shards())


async def check_ranks(casino, queries=QUERIES):
    """All fit on the first page, whose ranks need no marks. On the next, each is looked up."""
    for query in queries:
        for row in (await casino.leaderboards.page(SERVER, 0, query)).rows:
            later = await casino.leaderboards.page(SERVER, row.user_id, query._replace(page=1))
            assert later.own == row, query
            for gap in later.gaps:
                await casino.leaderboards.lay_marks(gap)


async def marked(casino, column="board"):
    query = select(schema.marks.c[column])
    return await casino.database.read(lambda connection: set(connection.scalars(query)))


async def test_ranks_stay_exact_as_players_come_rise_fall_and_leave(casino):
    luck = Random(1)
    for _ in range(3):
        await play_all(casino, luck)
        await check_ranks(casino)
    await casino.management.new_season(by(PLAYERS[0]), ending=1)
    queries = [*QUERIES, BoardQuery(season=1)]
    for _ in range(3):
        await play_all(casino, luck)
        await check_ranks(casino, queries)
    scores = {f"standings.{score}" for score in ("net", "biggest_win", "streak", "worth")}
    assert await marked(casino) == {"accounts.worth", "reports.skill", *scores}

    for person in luck.sample(PLAYERS, 3):
        await casino.privacy.delete(person.id)
    await check_ranks(casino, queries)
    await play_all(casino, luck)
    await check_ranks(casino, queries)


async def test_ranks_stay_exact_after_an_import_and_in_a_backup(casino, tmp_path):
    chips = [BoardQuery()]
    for step in (10, -10):
        text = "user_id,chips\n" + "".join(f"{p.id},{500 + p.id * step}\n" for p in PLAYERS)
        preview = await casino.imports.preview(SERVER, text.encode(), IN_DISCORD)
        await casino.imports.apply(SERVER, preview.file)
        assert not await marked(casino)
        await check_ranks(casino, chips)
    await casino.database.backup(tmp_path / "copy.db")
    async with open_casino(f"sqlite:///{tmp_path / 'copy.db'}") as restored:
        await check_ranks(restored, chips)


async def test_the_marks_of_a_past_day_go_with_its_board(casino, clock):
    await play_all(casino, Random(1))
    await check_ranks(casino, [BoardQuery(Board.NET, period) for period in Period])
    assert len(await marked(casino, "period")) == 3
    clock.time += 21 * DAY
    await casino.database.write(
        lambda unit: drop_past_periods(unit.written(), clock.time, 100), Scope(exclusive=True)
    )
    assert await marked(casino, "period") == {1}
