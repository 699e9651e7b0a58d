from itertools import product
from random import Random

import pytest
from sqlalchemy import Engine, event

from bot.core.refusal import Refused
from bot.features.imports.service import Imports
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.management.service import Management
from bot.features.privacy.service import Privacy
from domain.chips import chips
from domain.economy.accounts import DAY
from domain.economy.server_settings import PERSONAL
from domain.moves import Move
from domain.stats.leaderboards import Board, Period
from storage.leaderboards import drop_past_periods
from tests.support.players import ALICE, BOB, SERVER, by, deal, play

WIN, LOSS = "10 10 10 9", "10 10 9 10"


async def stand(casino, cards, bet, person=ALICE):
    view = await deal(casino, cards, bet, person, channel=person.id)
    await play(casino, view, Move.STAND, person)


async def scores(casino, *query, **named):
    board = await casino[Leaderboards].page(SERVER, ALICE.id, BoardQuery(*query, **named))
    return [(row.name, row.score) for row in board.rows]


async def test_a_rank_is_one_more_than_the_players_ahead_on_any_page(casino):
    luck = Random(1)
    worths = {user: luck.randrange(6) for user in range(1, 36)}
    for server, step in ((SERVER, 1), (5, 2)):
        text = "user_id,chips\n" + "".join(f"{user},{n * step}\n" for user, n in worths.items())
        preview = await casino[Imports].preview(server, text.encode())
        await casino[Imports].apply(server, preview.file)
    ranks = {user: 1 + sum(n > own for n in worths.values()) for user, own in worths.items()}
    listed = []
    for page in range(4):
        board = await casino[Leaderboards].page(SERVER, 7, BoardQuery(page=page))
        assert (board.own.rank, board.has_more) == (ranks[7], page < 3)
        listed += [(row.user_id, row.rank) for row in board.rows]
    assert sorted(listed) == sorted(ranks.items())


async def test_the_rival_is_the_nearest_player_ahead_and_costs_no_further_statement(casino):
    text = "user_id,chips\n" + "".join(f"{user},{user // 3}\n" for user in range(1, 36))
    preview = await casino[Imports].preview(SERVER, text.encode())
    await casino[Imports].apply(SERVER, preview.file)
    selects = []

    def count(connection, cursor, statement, *_):
        selects.extend([statement] * statement.startswith("SELECT"))

    event.listen(Engine, "before_cursor_execute", count)
    try:
        for user, page in product(range(1, 36), range(4)):
            selects.clear()
            board = await casino[Leaderboards].page(SERVER, user, BoardQuery(page=page))
            above = chips(user // 3 + 1) if user < 33 else None
            assert (board.rival and board.rival.score) == above
            # These read the settings, the page and the records; a later page's rank; the caller's.
            is_listed = board.own in board.rows
            assert 3 <= len(selects) <= 3 + 2 * bool(page) + 3 * (not is_listed)
    finally:
        event.remove(Engine, "before_cursor_execute", count)


async def test_scores_add_up_and_outlast_their_season(casino):
    for cards, bet in ((WIN, "30"), (WIN, "10"), (LOSS, "100"), (WIN, "20")):
        await stand(casino, cards, bet)
    await stand(casino, LOSS, "10", BOB)
    expected = {
        Board.RECENT: [("Bob", chips(990)), ("Alice", chips(960))],
        Board.CHIPS: [("Bob", chips(990)), ("Alice", chips(960))],
        Board.NET: [("Bob", chips(-10)), ("Alice", chips(-40))],
        Board.BIGGEST_WIN: [("Alice", chips(30))],
        Board.STREAK: [("Alice", 2)],
        Board.SKILL: [],
        Board.TITLES: [],
    }
    assert {board: await scores(casino, board) for board in Board} == expected
    await casino[Management].new_season(by(BOB), ending=1)
    await stand(casino, WIN, "10")
    assert {board: await scores(casino, board, season=1) for board in Board} == expected
    assert await scores(casino, Board.STREAK) == [("Alice", 1)]


async def test_tidying_drops_old_days_and_weeks_but_no_season(casino, clock):
    await stand(casino, WIN, "30")
    clock.time += 21 * DAY
    await stand(casino, WIN, "10")
    dropped = await casino.database.write_exclusively(
        lambda unit: unit.execute(drop_past_periods, clock.time, 10)
    )
    assert dropped == 2
    for period, net in ((Period.TODAY, 10), (Period.WEEK, 10), (Period.SEASON, 40)):
        assert await scores(casino, Board.NET, period) == [("Alice", chips(net))]


async def test_personal_wallets_have_no_board(casino):
    with pytest.raises(Refused, match="only in a server"):
        await casino[Leaderboards].page(PERSONAL, ALICE.id, BoardQuery())


async def test_deleting_ones_data_wipes_out_no_loss(casino):
    await stand(casino, LOSS, "500")
    for _ in range(2):
        await casino[Privacy].delete(ALICE.id)
        assert await scores(casino, Board.NET) == []
        await stand(casino, WIN, "250")
    for period in (Period.TODAY, Period.WEEK, Period.SEASON):
        assert await scores(casino, Board.NET, period) == [("Alice", 0)]


async def test_looking_at_a_board_or_a_balance_can_store_a_new_name(casino):
    await stand(casino, WIN, "10")
    await casino[Leaderboards].refresh_name(by(ALICE._replace(name="Alicia")), "Alice")
    assert await scores(casino, Board.NET) == [("Alicia", chips(10))]
