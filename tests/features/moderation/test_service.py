"""The queries behind moderation, statements and the log, which also run on PostgreSQL."""

import pytest

from bot.core.caller import Person
from bot.features.economy.service.economy import Economy
from bot.features.economy.service.statements import Statements
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.management.service import Management
from bot.features.moderation.service import Moderation
from bot.features.server_log.service import ServerLog
from bot.locales import language_of
from bot.ui.i18n import using
from domain import Move, chips
from domain.economy.accounts import DAY, HOUR
from domain.stats.leaderboards import Board
from domain.table.round import Downtime
from storage.ledger import Kind
from storage.shards import Shards
from tests.support.players import ALICE, BOB, SERVER, by, deal, play
from tests.support.settings import set_settings


async def ranked(casino, board=Board.CHIPS):
    page = await casino[Leaderboards].page(SERVER, BOB.id, BoardQuery(board))
    return [(row.rank, row.name) for row in page.rows]


async def test_a_player_is_inspected_banned_and_reset(casino, clock):
    await play(casino, await deal(casino, "10 10 10 9"), Move.STAND)
    await casino[Economy].give(by(BOB), ALICE, "50")
    await casino[Economy].give(by(ALICE), BOB, "20")
    await casino[Moderation].ban(by(BOB), ALICE, "1h")
    assert await ranked(casino) == [(1, "Bob")]
    clock.time += 3600
    assert await ranked(casino) == [(1, "Alice"), (2, "Bob")]
    await casino[Moderation].reset(by(BOB), ALICE.id, chips(130))
    assert await ranked(casino, Board.NET) == []

    found = await casino[Statements].inspect(SERVER, ALICE.id)
    assert found.exchanges == ({(BOB.id, "Bob"): chips(50)}, {(BOB.id, "Bob"): chips(20)}, {})
    assert [(each.kind, each.worth) for each in found.statement.changes] == [
        (Kind.RESET, chips(1000)),
        (Kind.GIFT, chips(1130)),
        (Kind.GIFT, chips(1150)),
        (None, chips(1100)),
        (Kind.OPENING, chips(1000)),
    ]


async def test_a_rank_far_down_the_board_counts_no_banned_player(casino):
    players = [Person(100 + place, f"P{place}") for place in range(16)]
    for place, player in enumerate(players):
        await casino[Management].adjust(by(BOB), player, str(100 - place), "Prize", take=False)
    for player in (players[0], players[5], players[15], ALICE):
        await casino[Moderation].ban(by(BOB), player)
    await casino[Moderation].ban(by(BOB, server=5), players[1])
    first = await casino[Leaderboards].page(SERVER, players[14].id, BoardQuery())
    second = await casino[Leaderboards].page(SERVER, players[0].id, BoardQuery(page=1))
    assert first.own.rank == 13
    assert [row.rank for row in second.rows] == [11, 12, 13]
    assert second.own is None


async def test_the_log_posts_each_action_once_and_in_order(casino, clock):
    async def post(entries, settings, now):
        taken = entries[: next(room_for)]
        posted.extend(entry.details.get("amount") for entry in taken)
        return len(taken)

    posted, room_for = [], iter([2, 0, 1, 5])
    schedule = casino[ServerLog].schedule(post)
    await set_settings(casino, by(ALICE), log_channel=9)
    for amount in range(1, 16):
        if amount <= 4:
            await casino[Economy].give(by(ALICE), BOB, str(amount))
        for job in await casino.database.read(schedule.find_due, clock.now(), Shards(), None):
            await schedule.serve(job.key, Downtime(0))
        clock.time += 2
    assert posted == [None, *map(chips, (1, 2, 3, 4))]
    assert list(room_for) == []


@pytest.mark.parametrize(
    ("language", "typed", "seconds"),
    [
        ("fr", "7j", 7 * DAY),
        ("fr", "30m", 1800),
        ("fr", "2 sem.", 14 * DAY),
        ("ru", "7д", 7 * DAY),
        ("ru", "5 дней 12 ч", 5.5 * DAY),
        ("de", "3 Tage", 3 * DAY),
        ("de", "1J", 365 * DAY),
        ("de", "12h", 12 * HOUR),
        ("es-ES", "3 dias", 3 * DAY),
        ("es-419", "1 año", 365 * DAY),
        ("pt-BR", "1 mês", 30 * DAY),
    ],
)
async def test_a_duration_is_read_in_the_moderators_language(
    casino, clock, language, typed, seconds
):
    with using(language_of(language)):
        ban, _ = await casino[Moderation].ban(by(BOB), ALICE, typed)
    assert ban.until == clock.time + seconds
