"""The next week, season or tournament whose winners a server will honour."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, select

from domain.economy.rewards import Title
from domain.economy.server_settings import ServerSettings
from domain.stats.leaderboards import Board, BoardRow, Period
from storage import tournaments
from storage.db.mapper import Mapper, Ref
from storage.leaderboards import LeaderboardQueries, period_number
from storage.ledger import GAIN, Kind
from storage.schema import awards, standings, transfers
from storage.shards import due_by

_MOST_WINNERS = 10  # Ties could otherwise make any number of them.
# Each of these sets a balance, whatever the player did before.
_FRESH_STARTS = (Kind.OPENING, Kind.SEASON, Kind.IMPORT, Kind.RESET)


class AwardId(NamedTuple):
    server_id: int
    title: Title


class Award(NamedTuple):
    number: int  # It is that of the week or the season, or the tournament's id.
    due: float | None
    is_decided: bool = False  # The role has passed, and only the announcement is left.
    last_transfer: int = 0  # A season ended after the transfer with this id.


_MAPPER = Mapper[Award].of_fields(awards, Award)


def ref(award_id: AwardId) -> Ref[Award]:
    return Ref(_MAPPER, award_id)


def winners(
    connection: Connection, award_id: AwardId, award: Award, settings: ServerSettings, now: float
) -> list[BoardRow]:
    """Return the best players. In a week or a season, only those who came out ahead count."""
    if award_id.title is Title.TOURNAMENT:
        return _best_entrants(connection, award.number, now)
    if award_id.title is Title.WEEK:
        period = period_number(Period.LAST_WEEK, settings.season, settings.calendar, now)
        board, gain = Board.NET, standings.c.net.expression
    else:
        board, period, gain = Board.CHIPS, award.number, _gain_up_to(award.last_transfer)
    ranking = LeaderboardQueries(award_id.server_id, board, period, now, archived=True)
    ranking.scope &= gain > 0
    return ranking.page(connection, 0, _MOST_WINNERS)


def _best_entrants(connection: Connection, tournament_id: int, now: float) -> list[BoardRow]:
    tournament = tournaments.ref(tournament_id).read(connection)
    rows = tournaments.ranked(connection, tournament, now) if tournament else []
    return [
        BoardRow(entrant.place, entrant.user_id, name, entrant.stack)
        for name, entrant in rows[:_MOST_WINNERS]
        if entrant.place and entrant.hands
    ]


def _gain_up_to(last_transfer: int) -> ColumnElement[int]:
    """What a ranked player gained since their own start, since the starting chips can change."""

    def is_theirs(row: Any) -> ColumnElement[bool]:
        player = standings.c
        return and_(
            row.server_id == player.server_id,
            row.user_id == player.user_id,
            row.id <= last_transfer,
        )

    row, start = transfers.c, transfers.alias().c
    starts = select(func.max(start.id)).where(is_theirs(start), start.kind.in_(_FRESH_STARTS))
    started = func.coalesce(starts.correlate(standings).scalar_subquery(), 0)
    return select(func.sum(GAIN)).where(is_theirs(row), row.id > started).scalar_subquery()


due = due_by(awards.c.due, select(*awards.primary_key), lambda id, title: AwardId(id, Title(title)))
