"""Each player's try at the daily challenge, and their score on each server's board."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from domain.chips import Chips
from domain.moves import Move
from domain.stats.leaderboards import BoardRow
from domain.training.challenge import CALENDAR, Attempt
from storage.bans import not_banned
from storage.db.mapper import Mapper
from storage.formats import as_json, to_json
from storage.schema import challenge_attempts, challenge_scores


@dataclass(slots=True)
class Score:
    day: int
    name: str
    score: int
    streak: int
    shared_in: int | None = None  # This is the channel in which it was last shared.
    paid: Chips = 0


class DayBoard(NamedTuple):
    players_by_score: dict[int, int]
    top: list[BoardRow]

    def rank(self, score: int) -> int:
        return 1 + sum(count for other, count in self.players_by_score.items() if other > score)


ATTEMPTS = Mapper[Attempt].of_fields(challenge_attempts, Attempt, answers=as_json(list[Move]))
# A player has one try for all servers, since each server has the same questions.
attempt_ref = ATTEMPTS.by_id
score_ref = Mapper[Score].of_fields(challenge_scores, Score).by_player


def erase_attempt(connection: Connection, user_id: int, now: float) -> None:
    """Of a try at today's challenge, the day stays until it is over. See `Attempt.is_erased`."""
    attempt, today = attempt_ref(user_id).read(connection), CALENDAR.day(now)
    connection.execute(challenge_attempts.delete().filter_by(user_id=user_id))
    if attempt and attempt.day == today and (attempt.answers or attempt.is_erased):
        erased = ATTEMPTS.dump(Attempt(today, finished_day=today))
        connection.execute(challenge_attempts.insert().values(user_id=user_id, **erased))


def drop_erased_attempts(connection: Connection, now: float) -> None:
    row = challenge_attempts.c
    is_erased = (row.finished_day == row.day) & (row.answers == to_json([]))
    connection.execute(challenge_attempts.delete().where(is_erased, row.day < CALENDAR.day(now)))


def board(connection: Connection, server_id: int, day: int, now: float, limit: int) -> DayBoard:
    row = challenge_scores.c
    listed = (row.server_id == server_id, row.day == day, not_banned(server_id, row.user_id, now))
    counts = connection.execute(select(row.score, func.count()).where(*listed).group_by(row.score))
    found = DayBoard(dict(counts.all()), [])
    best = select(row.user_id, row.name, row.score).where(*listed)
    best = best.order_by(row.score.desc(), row.streak.desc(), row.user_id).limit(limit)
    found.top.extend(BoardRow(found.rank(each.score), *each) for each in connection.execute(best))
    return found
