"""One page of a leaderboard, with the caller's own rank."""

from typing import NamedTuple

from bot.core.caller import Caller, check_in_server
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.ui.i18n import _
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import Board, BoardRow, Period, PlayRecord, Rival
from storage import accounts, bans, server_settings
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.leaderboards import LeaderboardQueries, period_number, records

BOARD_PAGE = 10


class BoardQuery(NamedTuple):
    board: Board = Board.CHIPS
    period: Period = Period.SEASON
    season: int = 0  # Zero means the season that is running.
    page: int = 0


class Leaderboard(NamedTuple):
    asked: BoardQuery
    query: BoardQuery  # This is what is shown, since a board may have no periods or seasons.
    settings: ServerSettings
    rows: list[BoardRow]
    has_more: bool
    own: BoardRow | None
    records: dict[int, PlayRecord]  # They are shown beside chips, which can be had without playing.
    is_banned: bool  # The caller then has no rank, whatever they play.
    rival: Rival | None = None


class Leaderboards(Service):
    async def page(self, server_id: int, user_id: int, query: BoardQuery) -> Leaderboard:
        def read(connection: Connection) -> Leaderboard:
            settings, now = server_settings.read(connection, server_id), self.clock.now()
            shown = _applicable(query, settings)
            season = shown.season or settings.season
            period = period_number(shown.period, season, settings.calendar, now)
            ranking = LeaderboardQueries(
                server_id, shown.board, period, now, archived=bool(shown.season)
            )
            rows = ranking.page(connection, shown.page * BOARD_PAGE, BOARD_PAGE + 1)
            own = next((row for row in rows if row.user_id == user_id), None)
            own = own or ranking.standing(connection, user_id)
            rival = _rival(connection, ranking, rows, own) if own and own.rank > 1 else None
            has_more = len(rows) > BOARD_PAGE
            listed = [user_id, *(row.user_id for row in rows)]
            played = (
                records(connection, server_id, season, listed) if shown.board.ranks_chips else {}
            )
            is_banned = not own and bool(bans.in_force(connection, server_id, user_id, now))
            return Leaderboard(
                query, shown, settings, rows[:BOARD_PAGE], has_more, own, played, is_banned, rival
            )

        check_in_server(server_id)
        return await self.database.read(read)

    async def rank(self, server_id: int, user_id: int, season: int) -> int | None:
        """Return the player's place on the board that `/leaderboard` opens on, if they have one."""
        now = self.clock.now()
        ranking = LeaderboardQueries(server_id, Board.RECENT, season, now, archived=False)
        own = await self.database.read(ranking.standing, user_id)
        return own.rank if own else None

    async def refresh_name(self, caller: Caller, stored: str) -> None:
        """A command that only reads would otherwise leave an old name on the boards."""
        if one_line(caller.person.name, LONGEST_NAME) != stored:
            await self.name_players(caller.server_id, {caller.person.id: caller.person.name})

    async def name_players(self, server_id: int, names: dict[int, str]) -> None:
        """Store the names that these players have now. It opens no account."""

        def change(unit: UnitOfWork) -> None:
            for user_id, name in names.items():
                if account := accounts.find(unit, server_id, user_id):
                    account.name = one_line(name, LONGEST_NAME)

        await self.database.write(change, Scope((server_id,)))


def _rival(
    connection: Connection, ranking: LeaderboardQueries, rows: list[BoardRow], own: BoardRow
) -> Rival | None:
    """A caller who is on the page mostly has their rival on it too, which saves a query."""
    above = [row for row in rows if row.score > own.score]
    if above and own in rows:
        return Rival(above[-1].name, above[-1].score)
    return ranking.next_above(connection, own.score)


def _applicable(query: BoardQuery, settings: ServerSettings) -> BoardQuery:
    """Return the query without the parts that make no sense for its board."""
    if query.season > settings.season:
        words = _("That season has not begun. This is season {season}.")
        raise Refused(words.format(season=settings.season))
    if query.season == settings.season or query.board is Board.SKILL:
        query = query._replace(season=0)
    if query.season and query.board is Board.RECENT:
        query = query._replace(board=Board.CHIPS)
    if query.season or not query.board.has_periods:
        query = query._replace(period=Period.SEASON)
    return query
