"""Looking back: leaderboards, a player's record, and the proofs of retired shoes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from bot.service import refusals
from bot.service.base import LONGEST_NAME, Caller, Desk, one_line
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import DIRECT_MESSAGES, House
from domain.stats.history import PlayedSeat
from domain.stats.leaderboards import Board, Period, Standing
from domain.stats.player_stats import Report, Results
from domain.table.proof import Proof
from domain.table.shoe import seal
from storage import history, ledger, lookups, player_stats
from storage.db.batch import Needs
from storage.db.database import Connection
from storage.db.unit_of_work import Books
from storage.leaderboards import Ranking, period_number
from storage.marks import Gap

T = TypeVar("T")

BOARD_PAGE = 10
HISTORY_PAGE = 5
BANKROLL_POINTS = 1000

_SEAL_START = re.compile(r"[0-9a-f]{8,64}")


class BoardQuery(NamedTuple):
    board: Board = Board.CHIPS
    period: Period = Period.SEASON
    season: int = 0  # 0 is whichever season is running
    page: int = 0


@dataclass(frozen=True)
class Leaderboard:
    asked: BoardQuery
    query: BoardQuery  # what is shown: a board may have no periods or seasons
    house: House
    rows: list[Standing]
    has_more: bool
    own: Standing | None
    gaps: Sequence[Gap] = ()  # what made its ranks slow to find


class Stats(NamedTuple):
    house: House
    account: Account
    results: Results  # of all rounds; the report lacks those that wait for a grade
    report: Report
    bankroll: list[tuple[float, Chips]]


class History(NamedTuple):
    house: House
    page: int
    seats: list[PlayedSeat]
    has_more: bool


class Fairness(NamedTuple):
    is_solo: bool
    seal: str | None  # of the shoe in play
    sealed_ahead: bool
    next_seal: str | None
    proof: Proof | None


class Records(Desk):
    async def leaderboard(self, server_id: int, user_id: int, query: BoardQuery) -> Leaderboard:
        def read(connection: Connection) -> Leaderboard:
            house = lookups.house(connection, server_id)
            shown = _settled(query, house)
            period = period_number(shown.period, shown.season or house.season, self.clock.now())
            ranking = Ranking(server_id, shown.board, period, archived=bool(shown.season))
            rows = ranking.page(connection, shown.page * BOARD_PAGE, BOARD_PAGE + 1)
            own = next((row for row in rows if row.user_id == user_id), None)
            own = own or ranking.standing(connection, user_id)
            has_more = len(rows) > BOARD_PAGE
            return Leaderboard(query, shown, house, rows[:BOARD_PAGE], has_more, own, ranking.gaps)

        if server_id == DIRECT_MESSAGES:
            raise refusals.ServerOnly
        return await self.database.read(read)

    async def lay_marks(self, gap: Gap) -> None:
        """Makes the next look quick. Each has a transaction of its own, so that presses go on."""
        marks, score = gap
        needs = Needs((marks.server_id,), alone=True)
        while await self.database.write(lambda b: marks.lay_toward(b.written(), score), needs):
            pass

    async def name_players(self, server_id: int, names: dict[int, str]) -> None:
        """For accounts that an import opened with no name."""

        def change(books: Books) -> None:
            for user_id, name in names.items():
                if account := books.find_account(server_id, user_id):
                    account.name = account.name or one_line(name, LONGEST_NAME)

        await self.database.write(change, Needs((server_id,), users=tuple(names)))

    async def stats(self, server_id: int, user_id: int) -> Stats | None:
        def read(connection: Connection) -> Stats | None:
            account = lookups.account(connection, server_id, user_id)
            if account is None:
                return None
            report = player_stats.report(connection, server_id, user_id)
            results = replace(report.results)
            for seat in history.seats_after(connection, server_id, user_id, report.through):
                results.add(seat)
            bankroll = ledger.bankroll(connection, account, BANKROLL_POINTS)
            return Stats(lookups.house(connection, server_id), account, results, report, bankroll)

        return await self.database.read(read)

    async def history(self, caller: Caller, page: int = 0) -> History:
        def read(connection: Connection) -> History:
            seats = history.recent_seats(
                connection,
                caller.server_id,
                caller.person.id,
                skip=page * HISTORY_PAGE,
                limit=HISTORY_PAGE + 1,
            )
            house = lookups.house(connection, caller.server_id)
            return History(house, page, seats[:HISTORY_PAGE], len(seats) > HISTORY_PAGE)

        return await self.database.read(read)

    async def fairness(
        self, caller: Caller, wanted_seal: str | None = None, *, solo: bool | None = None
    ) -> Fairness:
        """Unless `solo` says, of the caller's own table if its last round is the later one."""

        def read(connection: Connection) -> Fairness:
            keys = [caller.table(solo=False), caller.table(solo=True)]
            shared, own = (lookups.table(connection, key) for key in keys)
            is_own = bool(own.round) or own.played_at > shared.played_at if solo is None else solo
            table = own if is_own else shared
            if wanted_seal is None:
                proof = history.proof_by_id(connection, table.last_shoe_id or 0)
            else:
                proof = _proof_by_seal(connection, caller.server_id, wanted_seal)
            shoe = table.shoe
            return Fairness(
                bool(table.key.owner_id),
                seal(shoe.seed) if shoe else None,
                bool(shoe and shoe.sealed_ahead),
                seal(table.next_seed) if table.next_seed else None,
                proof,
            )

        return await self.database.read(read)

    async def with_all_proofs(self, use: Callable[[Iterable[Proof]], T]) -> T:
        return await self.database.read(lambda connection: use(history.all_proofs(connection)))


def _settled(query: BoardQuery, house: House) -> BoardQuery:
    """Without the parts that make no sense for its board."""
    if query.season > house.season:
        raise refusals.NoSuchSeason(house.season)
    if query.season == house.season or query.board is Board.SKILL:
        query = query._replace(season=0)
    if query.season or not query.board.has_periods:
        query = query._replace(period=Period.SEASON)
    return query


def _proof_by_seal(connection: Connection, server_id: int, text: str) -> Proof:
    start = text.strip(" `…").lower()
    proof = _SEAL_START.fullmatch(start) and history.proof_by_seal(connection, server_id, start)
    if not proof:
        raise refusals.NoSuchShoe
    return proof
