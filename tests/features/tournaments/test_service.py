"""Tournaments and duels without Discord. The `casino` fixture audits the books after each test."""

import asyncio
import io
import json

import pytest
from sqlalchemy import Connection, Engine, event

from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.features.economy.service.economy import Economy
from bot.features.economy.service.statements import Statements
from bot.features.exports.service import Exports, Sheet
from bot.features.fairness.service import Proofs
from bot.features.imports.service import Imports
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.management.service import Management
from bot.features.moderation.screens import inspection_screen
from bot.features.moderation.service import Moderation
from bot.features.privacy.service import Privacy
from bot.features.stats.service import Statistics
from bot.features.tables.screens.entrants import entry_screen
from bot.features.tables.service.bets import Seating
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.screens.calls import announcement_screen
from bot.features.tournaments.screens.podium import podium_picture
from bot.features.tournaments.screens.scoreboard import (
    on_podium,
    scoreboard_screen,
)
from bot.features.tournaments.service.best_played import BestPlayed
from bot.features.tournaments.service.duels import Duels
from bot.features.tournaments.service.entries import StillPlaying
from bot.features.tournaments.service.tournaments import Plan, Tournaments
from bot.hosting.service import Hosting
from bot.ui.text import unescape
from domain import Stock
from domain.chips import chips
from domain.economy.accounts import DAY, GiftCapReached, NotBroke, TopUpTooSoon
from domain.economy.server_settings import BetOutOfLimits
from domain.moves import Move
from domain.stats.leaderboards import Board
from domain.table.proof import check
from domain.table.round import Downtime
from domain.tournament import KnockedOut, NoHandsLeft, NotBegun, Stage, TournamentOver
from storage import schema, tournaments
from storage.tables import TOURNAMENT, DamagedTable, TableId
from storage.tournaments import TournamentKey
from tests.support.cards import cards
from tests.support.players import ALICE, BOB, SERVER, by, deal, worth
from tests.support.settings import set_settings

CAROL = Person(13, "Carol")
WIN, LOSE = "10 10 10 9", "10 10 8 9"


class Game:
    def __init__(self, casino, board):
        self.casino, self.id = casino, board.tournament.id

    def table(self, person):
        return TableId(SERVER, self.id, person.id, TOURNAMENT)

    async def enter(self, *people):
        return [await self.casino[Tournaments].enter(by(each), self.id) for each in people][-1]

    async def deal(self, person, text, bet="100"):
        if text:
            await self.casino[Tables].stack(self.table(person), Stock(cards(text), decks=8))
        return await self.casino[Tables].bet_by_press(by(person), self.table(person), bet, None)

    async def play(self, person, text, bet="100"):
        view = (await self.deal(person, text, bet)).round
        return (await self.casino[Tables].play(by(person), view.table_id, view.id, Move.STAND))[0]

    async def wait(self, seconds, *, down=False):
        clock = self.casino.clock
        clock.time += seconds
        downtime = Downtime(clock.time if down else 0)
        return (await self.casino[Tournaments].tick(TournamentKey(SERVER, self.id), downtime))[0]

    async def board(self):
        return await self.casino[Tournaments].scoreboard(self.id)


async def start(casino, *people, **plan):
    plan = Plan(**{"starts_in": 0, "hands": 5, "fee": "100"} | plan)
    game = Game(casino, await casino[Tournaments].start(by(CAROL), plan))
    if people:
        await game.enter(*people)
    return game


async def duel(casino, stake="100"):
    game = Game(casino, await casino[Duels].offer(by(ALICE), BOB, stake))
    await casino[Duels].accept(by(BOB), game.id)
    return game


async def wallets(casino, *people):
    return [(await casino[Economy].balance(SERVER, each.id)).wallet / 10 for each in people]


async def sheet(casino, kind):
    await casino[Exports].write(kind, None, out := io.StringIO())
    return out.getvalue().splitlines()[1:]


async def sql(casino, statement):
    await casino.database.write_exclusively(
        lambda unit: unit.execute(Connection.execute, statement)
    )


async def live(casino):
    return await casino.database.read(tournaments.live, SERVER)


async def test_the_bell_stands_live_hands_and_pays_the_pool_once(casino):
    game = await start(casino, ALICE, BOB, CAROL, prize="50", name="=Friday")
    await game.play(ALICE, LOSE)
    await game.deal(BOB, WIN)
    assert (await game.wait(1199)).stage is Stage.PLAYING
    assert (await game.wait(1)).stage is Stage.FINISHED
    await game.wait(5)
    assert await wallets(casino, ALICE, BOB, CAROL) == [900, 1150, 1000]
    assert [row.split(",")[2:9] for row in await sheet(casino, Sheet.TOURNAMENTS)] == [
        ["12", "1", "1060", "1", "250", "100", "'=Friday"],
        ["11", "2", "860", "1", "0", "100", "'=Friday"],
        ["13", "3", "950", "0", "0", "100", "'=Friday"],
    ]
    with pytest.raises(TournamentOver):
        await game.deal(ALICE, WIN)


async def test_only_the_title_reaches_the_servers_boards_and_statistics(casino):
    game = await start(casino, ALICE, BOB)
    await game.play(ALICE, WIN)
    await game.play(BOB, LOSE)
    await casino[Tournaments].end(by(CAROL))
    assert await sheet(casino, Sheet.HANDS) == []
    assert (await casino[Leaderboards].page(SERVER, 0, BoardQuery(Board.NET))).rows == []
    titles = await casino[Leaderboards].page(SERVER, 0, BoardQuery(Board.TITLES))
    assert titles.rows == [(1, ALICE.id, "Alice", 1)]
    stats = await casino[Statistics].page(SERVER, ALICE.id)
    assert (stats.titles, stats.results.hands, stats.milestones) == (1, 0, ["title"])


async def test_the_last_three_hands_stay_hidden_from_the_others(casino):
    game = await start(casino, ALICE, BOB)
    for _ in range(5):
        last = await game.play(ALICE, WIN)
    assert last.standing.entrant.stack == chips(1500)
    assert (await game.board()).leaders[0].entrant.shown == chips(1200)
    standing = (await game.play(BOB, WIN)).standing
    assert (standing.rank, standing.best_rival) == (2, chips(1200))
    with pytest.raises(NoHandsLeft):
        await game.deal(ALICE, WIN)


async def test_nothing_that_a_rival_or_a_manager_can_ask_for_shows_the_last_three_hands(casino):
    async def seen_by_others():
        return [
            *[await sheet(casino, kind) for kind in Sheet],
            *[await casino[Leaderboards].page(SERVER, BOB.id, BoardQuery(each)) for each in Board],
            await casino[Economy].balance(SERVER, ALICE.id),
            await casino[Statistics].page(SERVER, ALICE.id),
            await casino[Statements].inspect(SERVER, ALICE.id),
            await casino[Statistics].history(by(BOB)),
            await casino[Proofs].fairness(by(BOB)),
            (await casino[Privacy].my_data(BOB.id)).data,
            entry_screen((await game.enter(BOB)).standing),
            str(scoreboard_screen(await game.board()).parts).replace("5 of 5", "2 of 5"),
        ]

    game = await start(casino, ALICE, BOB)
    for person in (ALICE, ALICE, BOB):
        await game.play(person, WIN)
    before = await seen_by_others()
    for _ in range(3):
        await game.play(ALICE, LOSE, "200")
    assert await seen_by_others() == before


async def test_presses_that_arrive_together_read_the_standings_once(casino):
    def note(connection, cursor, statement, *_):
        statements.append(statement)

    people, statements = [Person(100 + number, f"P{number}") for number in range(20)], []
    game = await start(casino, *people)
    event.listen(Engine, "before_cursor_execute", note)
    try:
        await asyncio.gather(*(game.deal(person, "") for person in people))
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert sum("entrants.hands >" in each for each in statements) == 1


async def test_a_tie_too_large_to_list_is_counted_and_paid_in_full(casino):
    people = [Person(100 + number, f"P{number}") for number in range(28)]
    game = await start(casino, *people, hands=1)
    for person in people:
        await game.play(person, WIN)
    await casino[Tournaments].end(by(CAROL))
    board = await game.board()
    announcement = announcement_screen(board)
    assert "and 25 others share the win!" in scoreboard_screen(board).parts[0]
    assert [row.name for row in on_podium(board)][-2:] == ["P9", "and 18 more"]
    assert announcement.fits
    assert len(announcement.mentions) == 25
    assert announcement.parts[0].endswith("And 3 more.")
    assert await wallets(casino, *people) == [1000] * 28


async def test_a_reopened_table_offers_no_bet_above_the_stack(casino):
    game = await start(casino, ALICE, hands=9)
    for bet in ("50", "100", "200", "200", "200", "200"):
        await game.play(ALICE, LOSE, bet)
    *_, buttons = entry_screen((await game.enter(ALICE)).standing).rows
    assert [each.label for each in buttons if each.enabled] == ["Deal · 50"]


async def test_an_entrants_table_has_its_own_limits_and_no_hints(casino):
    game = await start(casino, ALICE, hands=9, starts_in=5)
    with pytest.raises(NotBegun):
        await game.deal(ALICE, WIN)
    await game.wait(300)
    with pytest.raises(BetOutOfLimits):
        await game.deal(ALICE, WIN, "201")
    view = (await game.deal(ALICE, LOSE, "all")).round
    with pytest.raises(Refused, match="hints off"):
        await casino[Tables].ask_hint(by(ALICE), view.table_id, view.id)
    for text in ("", LOSE, LOSE, LOSE, LOSE):
        await game.play(ALICE, text, "all")
    with pytest.raises(KnockedOut):
        await game.deal(ALICE, WIN)


async def test_a_wallets_hand_and_a_tournaments_do_not_get_in_each_others_way(casino):
    await deal(casino, WIN)
    game = await start(casino, ALICE, fee="0")
    first, again = await game.deal(ALICE, WIN), await game.deal(ALICE, "")
    assert (first.seating, again.seating) == (Seating.OPENED, Seating.RESUMED)
    assert again.round.id == (await game.enter(ALICE)).hand.id == first.round.id


async def test_each_hand_has_a_new_shoe_that_fair_can_prove(casino):
    game = await start(casino, ALICE, BOB)
    await game.deal(ALICE, "")
    await casino[Tournaments].end(by(CAROL))
    proof = (await casino[Proofs].fairness(by(ALICE))).proof
    check(proof)
    assert [len(round.hands) for round in proof.rounds] == [2]


@pytest.mark.parametrize("ending", ["end", "cancel"])
async def test_fees_are_held_as_worth_and_go_back_if_there_is_no_contest(casino, ending):
    game = await start(casino, ALICE, BOB, fee="1000", prize="500")
    await game.enter(ALICE)
    await game.deal(ALICE, WIN)
    assert (await wallets(casino, ALICE), await worth(casino)) == ([0], chips(1000))
    with pytest.raises(NotBroke):
        await casino[Economy].top_up(by(ALICE))
    await getattr(casino[Tournaments], ending)(by(CAROL))
    assert await wallets(casino, ALICE, BOB) == [1000, 1000]


async def test_entry_needs_the_fee_and_no_break_and_one_tournament_runs_at_a_time(casino):
    game = await start(casino, fee="1001")
    with pytest.raises(Refused, match="taking part costs"):
        await game.enter(ALICE)
    await casino[Privacy].take_break(BOB.id, 60)
    with pytest.raises(Refused, match="on a break"):
        await game.enter(BOB)
    with pytest.raises(Refused, match="already on"):
        await start(casino)


async def test_a_banned_entrant_cannot_bet_leaves_the_standings_and_wins_nothing(casino):
    game = await start(casino, ALICE, BOB, CAROL)
    await game.play(ALICE, WIN)
    await casino[Moderation].ban(by(CAROL), ALICE)
    with pytest.raises(Refused, match="You are banned"):
        await game.deal(ALICE, WIN)
    assert (await game.play(BOB, LOSE)).standing.rank == 1
    await game.play(CAROL, LOSE)
    await game.wait(1200)
    assert [row.name for row in (await game.board()).leaders] == ["Bob", "Carol"]
    assert await wallets(casino, ALICE, BOB, CAROL) == [900, 1050, 1050]


async def test_a_reset_calls_off_a_duel_but_is_no_way_out_of_a_tournaments_hand(casino):
    game, _ = await start(casino, ALICE), await duel(casino)
    await game.deal(ALICE, WIN)
    await casino[Moderation].reset(by(CAROL), ALICE.id, 0)
    assert await wallets(casino, ALICE, BOB) == [900, 1000]
    assert (await game.enter(ALICE)).hand


@pytest.mark.parametrize(
    ("fee", "refusal"),
    [("half", "a whole number"), ("2b", "at most"), ("-5", "a whole number")],
)
async def test_a_fee_must_be_a_plain_amount(casino, fee, refusal):
    with pytest.raises(Refused, match=refusal):
        await start(casino, fee=fee)


async def test_downtime_and_a_clock_that_is_set_back_leave_the_time_to_play_as_it_was(
    casino, clock
):
    game = await start(casino)
    await game.wait(200)
    assert (await game.wait(5000, down=True)).ends_at == clock.time + 1000
    assert (await game.wait(-DAY)).ends_at == clock.time + 1000


async def test_a_repeat_skips_the_days_that_were_missed_until_it_is_cancelled(casino, clock):
    first = clock.time
    game = await start(casino, repeat_days=1)
    await game.wait(1200)
    (following,) = await live(casino)
    assert (following.stage, following.starts_at) == (Stage.SCHEDULED, first + DAY)
    game.id = following.id
    assert (await game.wait(3 * DAY, down=True)).starts_at == first + 4 * DAY
    assert (await game.wait(DAY - 1200 - 1800)).stage is Stage.OPEN
    await casino[Tournaments].cancel(by(CAROL))
    assert await live(casino) == []


async def test_the_tables_are_cleared_away_and_the_timer_is_done_an_hour_after_the_end(casino):
    game = await start(casino, ALICE)
    await game.play(ALICE, WIN)
    await casino[Tournaments].cancel(by(CAROL))
    await casino[Tournaments].drawn((await game.board()).tournament, None)
    assert (await game.wait(3600)).due is None
    assert await casino.database.read(tournaments.tables_of, SERVER, ALICE.id) == []


async def test_a_new_season_calls_off_tournaments_and_duels(casino):
    games = [await start(casino, ALICE, BOB), await duel(casino)]
    await games[0].deal(ALICE, WIN)
    await casino[Management].new_season(by(CAROL), 1)
    assert [(await game.board()).tournament.stage for game in games] == [Stage.CANCELLED] * 2
    assert await wallets(casino, ALICE, BOB) == [1000, 1000]


@pytest.mark.parametrize(
    ("balance", "stage", "wallet"), [(100, Stage.PLAYING, 0), (99, Stage.CANCELLED, 99)]
)
async def test_an_import_calls_off_only_what_it_cannot_cover(casino, balance, stage, wallet):
    game = await start(casino, ALICE, BOB)
    await game.deal(ALICE, WIN)
    data = f"user_id,chips\n{ALICE.id},{balance}\n".encode()
    await casino[Imports].apply(SERVER, (await casino[Imports].preview(SERVER, data)).file)
    assert ((await game.board()).tournament.stage, await wallets(casino, ALICE)) == (
        stage,
        [wallet],
    )


async def test_deletion_withdraws_an_entry_but_waits_for_the_bell_once_play_has_begun(casino):
    game = await start(casino, ALICE, BOB, CAROL, starts_in=1)
    await casino[Privacy].delete(CAROL.id)
    assert (await game.wait(60)).pool == chips(200)
    await game.play(ALICE, WIN)
    await game.play(BOB, LOSE)
    with pytest.raises(StillPlaying):
        await casino[Privacy].delete(ALICE.id)
    await casino[Tournaments].end(by(CAROL))
    data = json.loads((await casino[Privacy].my_data(ALICE.id)).data)
    assert (len(data["entrants"]), len(data["tournament_hands"])) == (1, 1)
    await casino[Privacy].delete(ALICE.id)
    assert [row.name for row in (await game.board()).leaders] == ["Bob"]


async def test_forgetting_a_server_forgets_its_tournament(casino):
    game = await start(casino, ALICE)
    await game.play(ALICE, WIN)
    await casino[Hosting].forget_server(SERVER)
    assert await game.wait(1200) is None


async def test_a_damaged_table_gives_its_bet_back_and_the_fee_stays_held(casino):
    game = await start(casino, ALICE, BOB)
    for person in (ALICE, BOB):
        await game.play(person, WIN)
    damage = schema.tables.update().values(snapshot="{")
    await game.deal(ALICE, WIN)
    await sql(casino, damage)
    with pytest.raises(DamagedTable):
        await game.deal(ALICE, "")
    assert await wallets(casino, ALICE) == [900]
    await sql(casino, schema.tables.delete().filter_by(owner_id=BOB.id))
    await game.deal(ALICE, WIN)
    await sql(casino, damage)
    await game.wait(1200)
    assert await wallets(casino, ALICE, BOB) == [1000, 1000]


async def test_the_audit_finds_a_wrong_prize_and_a_wrong_stack(casino):
    game = await start(casino, ALICE, BOB)
    for person in (ALICE, BOB):
        await game.play(person, WIN)
    await casino[Tournaments].end(by(CAROL))
    for table, column, words in (
        (schema.tournaments, "prize", "the prizes come to 200, not 201"),
        (schema.entrants, "stack", "the stack is not what was won"),
    ):
        await sql(casino, table.update().values({column: table.c[column] + 10}))
        assert words in (await casino.audit()).faults[0]
        await sql(casino, table.update().values({column: table.c[column] - 10}))


async def test_the_best_played_game_need_not_be_the_winners(casino):
    game = await start(casino, ALICE, BOB, hands=1)
    await game.play(ALICE, "5 10 3 6 10")
    await game.play(BOB, LOSE)
    await game.wait(1200)
    await casino[BestPlayed].grade(await game.board())
    podium = str(scoreboard_screen(await game.board()).parts)
    assert "**Alice** wins!" in podium
    assert "Best-played game: **Bob**" in podium


async def test_no_game_is_called_best_played_if_all_were_played_badly(casino):
    game = await start(casino, ALICE, BOB, hands=1)
    for person in (ALICE, BOB):
        await game.play(person, "5 10 3 6 10")
    await game.wait(1200)
    await casino[BestPlayed].grade(await game.board())
    board = await game.board()
    assert board.tournament.is_graded
    assert "Best-played" not in str(scoreboard_screen(board).parts)


@pytest.mark.parametrize(("fee", "idle"), [("100", ()), ("0", (CAROL,))])
async def test_the_podium_speaks_of_no_refund_if_there_was_none(casino, fee, idle):
    game = await start(casino, ALICE, BOB, *idle, fee=fee)
    for person in (ALICE, BOB):
        await game.play(person, WIN)
    await game.wait(1200)
    footer = scoreboard_screen(await game.board()).parts[-1]
    assert "players took part." in footer and "fee" not in footer


@pytest.mark.parametrize(("hands", "words"), [(2, "Scores stay"), (4, "last 3 hands stay")])
async def test_a_short_tournament_counts_no_hidden_hands_that_it_does_not_have(
    casino, hands, words
):
    game = await start(casino, ALICE, BOB, hands=hands)
    for person in (ALICE, BOB):
        await game.play(person, WIN)
    assert words in scoreboard_screen(await game.board()).parts[-1]
    assert words in entry_screen((await game.enter(BOB)).standing).parts[0]


async def test_the_podium_explains_a_stack_that_unplayed_hands_have_lowered(casino):
    game = await start(casino, ALICE, BOB, hands=3)
    for person in (ALICE, ALICE, ALICE, BOB):
        await game.play(person, WIN)
    await game.wait(1200)
    *_top, ranking, footer = scoreboard_screen(await game.board()).parts
    assert ranking.startswith("🥇 Alice · **1,300**\n")
    assert "wins 200\n🥈 Bob · **1,080**\n" in ranking
    assert ranking.endswith("1 of 3 hands")
    assert "Each unplayed hand cost 10." in footer


async def test_the_standings_leave_room_to_tell_two_names_apart(casino):
    twins = ALICE._replace(name="blackjack_bob"), BOB._replace(name="blackjack_ben")
    game = await start(casino, *twins, hands=20)
    for person in twins:
        await game.play(person, WIN)
    shown = unescape(" ".join(map(str, scoreboard_screen(await game.board()).parts)))
    assert "blackjack_bob" in shown and "blackjack_ben" in shown


async def test_a_duel_ends_when_both_are_done_and_counts_as_a_gift(casino):
    game = await duel(casino, "1000")
    for _ in range(5):
        await game.play(ALICE, WIN)
        await game.play(BOB, LOSE)
    assert (await game.wait(0)).stage is Stage.FINISHED
    assert await wallets(casino, ALICE, BOB) == [2000, 0]
    with pytest.raises(TopUpTooSoon):
        await casino[Economy].top_up(by(BOB))
    with pytest.raises(GiftCapReached):
        await casino[Economy].give(by(CAROL), ALICE, "1")
    await casino[Economy].give(by(CAROL), BOB, "1000")
    assert (await casino[Statistics].page(SERVER, ALICE.id)).titles == 0


@pytest.mark.parametrize("full", [ALICE, BOB])
async def test_both_duellists_need_room_for_the_stake_unless_there_is_none(casino, full):
    await casino[Economy].give(by(CAROL), full, "950")
    with pytest.raises(Refused, match=rf"{full.name}\*\* can receive only 50 chips more"):
        await casino[Duels].offer(by(ALICE), BOB, "100")
    offer = (await casino[Duels].offer(by(ALICE), BOB, "50")).tournament
    await casino[Economy].give(by(CAROL), full, "50")
    with pytest.raises(Refused, match=rf"{full.name}\*\* can receive no more"):
        await casino[Duels].accept(by(BOB), offer.id)
    await casino[Duels].decline(by(ALICE), offer.id)
    await set_settings(casino, by(CAROL), gift_cap=0)
    with pytest.raises(Refused, match="gifts are off"):
        await duel(casino)
    assert (await (await duel(casino, "0")).wait(0)).stage is Stage.PLAYING


async def test_an_offer_is_for_one_player_and_two_minutes(casino):
    game = Game(casino, await casino[Duels].offer(by(ALICE), BOB, "half"))
    for act in (casino[Duels].accept, casino[Duels].decline, casino[Tournaments].enter):
        with pytest.raises(Refused, match="for another player"):
            await act(by(CAROL), game.id)
    with pytest.raises(Refused, match="already in a duel"):
        await casino[Duels].offer(by(ALICE), CAROL, "0")
    assert await wallets(casino, ALICE) == [500]
    assert (await game.wait(120)).stage is Stage.EXPIRED
    assert await wallets(casino, ALICE) == [1000]


async def inspected(casino, person):
    found = await casino[Statements].inspect(SERVER, person.id)
    return "\n".join(each for each in inspection_screen(person, found).parts if type(each) is str)


async def test_fees_of_those_who_never_played_go_back_and_the_others_are_named(casino):
    idle = [Person(100 + number, f"Idle{number}") for number in range(8)]
    game = await start(casino, ALICE, BOB, CAROL, *idle, fee="1000", prize="500")
    for person, hand in ((ALICE, WIN), (BOB, LOSE), (CAROL, LOSE)):
        await game.play(person, hand)
    await game.wait(1200)
    assert await wallets(casino, ALICE, BOB, *idle) == [3500, 0, *[1000] * 8]
    footer = scoreboard_screen(await game.board()).parts[-1]
    assert "3 players took part." in footer and "Anyone who played no hand" in footer
    await casino[Privacy].delete(CAROL.id)
    text = await inspected(casino, ALICE)
    assert "tournament fees: 2,000**\n1,000 from **Bob**" in text
    assert "1,000 from players who deleted their data" in text
    assert "Idle" not in text
    assert "no prizes from others' fees" in await inspected(casino, BOB)


async def test_a_tournament_of_1_1_that_kept_an_idle_fee_is_sound_and_names_its_payer(casino):
    game = await start(casino, ALICE, BOB, CAROL)
    for person, hand in ((ALICE, WIN), (BOB, LOSE), (CAROL, "10 10 10 10")):
        await game.play(person, hand)
    await game.wait(1200)
    # That version left Carol's rows like this if she played no hand.
    await sql(casino, schema.tournament_hands.delete().filter_by(user_id=CAROL.id))
    idle = schema.entrants.update().values(hands=0, stack=chips(950), place=3)
    await sql(casino, idle.filter_by(user_id=CAROL.id))
    assert (await casino.audit()).faults == []
    assert "100 from **Carol**" in await inspected(casino, ALICE)


async def test_all_who_tie_for_a_place_are_on_the_podium(casino):
    tied = [Person(100 + number, f"P{number}") for number in range(4)]
    game = await start(casino, ALICE, *tied)
    await game.play(ALICE, WIN)
    for person in tied:
        await game.play(person, LOSE)
    await game.wait(1200)
    board = await game.board()
    rows = on_podium(board)
    assert [row.name for row in rows] == ["Alice", "P0", "P1", "P2", "P3"]
    picture = podium_picture(board).data
    for number, row in enumerate(rows):
        renamed = [*rows[:number], row._replace(name="Zed"), *rows[number + 1 :]]
        assert podium_picture(board._replace(rows=renamed)).data != picture


async def test_a_ban_gives_no_lost_stake_back(casino):
    game = await duel(casino)
    await game.play(ALICE, LOSE)
    await game.play(BOB, WIN)
    with pytest.raises(Refused, match="your own duel"):
        await casino[Moderation].ban(by(ALICE), BOB, "1m")
    with pytest.raises(Refused, match="your own duel"):
        await casino[Moderation].reset(by(ALICE), BOB.id, 0)
    await game.wait(590)
    await casino[Moderation].ban(by(CAROL), BOB, "1m")
    assert (await game.wait(10)).stage is Stage.FINISHED
    assert await wallets(casino, ALICE, BOB) == [900, 1100]
    assert "duels: 100**\n100 from **Alice**" in await inspected(casino, BOB)
    assert "Given away" not in await inspected(casino, BOB)
    await casino[Moderation].ban(by(ALICE), BOB)


async def test_a_member_on_a_break_cannot_be_challenged_and_the_break_is_not_told(casino):
    await casino[Privacy].take_break(BOB.id, 60)
    with pytest.raises(Refused, match="can't be challenged") as refusal:
        await casino[Duels].offer(by(ALICE), BOB, "0")
    assert "break" not in str(refusal.value)


async def test_an_offer_that_is_repeated_pings_only_once(casino, clock):
    async def pinged(rival):
        board = await casino[Duels].offer(by(ALICE), rival, "0")
        await casino[Duels].decline(by(ALICE), board.tournament.id)
        return scoreboard_screen(board).mentions

    assert [await pinged(each) for each in (BOB, BOB, CAROL)] == [(BOB.id,), (), (CAROL.id,)]
    clock.time += 600
    assert await pinged(BOB) == (BOB.id,)
    await duel(casino, "0")
    await casino[Moderation].reset(by(CAROL), BOB.id, 0)  # This ends the duel at once.
    assert await pinged(BOB) == (BOB.id,)


async def test_accepting_takes_back_ones_own_offer_and_frees_its_stake(casino):
    own = Game(casino, await casino[Duels].offer(by(BOB), ALICE, "1000"))
    game = await duel(casino)
    assert (await own.board()).tournament.stage is Stage.WITHDRAWN
    assert (await game.board()).tournament.stage is Stage.PLAYING
    assert await wallets(casino, ALICE, BOB) == [900, 900]


async def test_an_offer_ends_when_its_rival_deletes_their_data_even_with_no_account(casino):
    game = Game(casino, await casino[Duels].offer(by(ALICE), BOB, "100"))
    assert await casino[Hosting].has_other_records(BOB.id)
    await casino[Privacy].delete(BOB.id)
    ended = (await game.board()).tournament
    assert (ended.stage, ended.rival_id) == (Stage.CANCELLED, None)
    assert await wallets(casino, ALICE) == [1000]
