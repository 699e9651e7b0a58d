"""Hints, the house edge and grades, all worked out away from the event loop."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor
from typing import NamedTuple

from bot.service.clock import Clock
from bot.service.tables import Question
from bot.service.worker import Worker
from domain.moves import Move
from domain.reports import grade_all
from domain.rules import Rules
from domain.strategy import Chart, chart, expected_return, move_values
from storage import grades
from storage.batch import Needs
from storage.database import Database
from storage.lookups import Shards

log = logging.getLogger(__name__)

_SEATS_AT_ONCE = 200
_REST_SECONDS = 1
_REST_AFTER_FAILURE = 30


class Hint(NamedTuple):
    question: Question
    values: dict[Move, float]  # for each chip of the opening bet; the best move first


class Strategy(NamedTuple):
    expected_return: float
    chart: Chart


class Coach:
    def __init__(self, database: Database, clock: Clock, start: Callable[[int], Executor]):
        self._database = database
        self._clock = clock
        # Two, so that a hint never waits behind a sum that takes seconds.
        self._quick = Worker(lambda: start(0))
        self._slow = Worker(lambda: start(10))

    async def hint(self, question: Question) -> Hint:
        values = await self._quick.run(move_values, question.situation, question.rules)
        return Hint(question, dict(sorted(values.items(), key=lambda item: -item[1])))

    async def strategy(self, rules: Rules) -> Strategy:
        return Strategy(
            await self._slow.run(expected_return, rules), await self._slow.run(chart, rules)
        )

    async def grade_waiting(self, shards: Shards) -> None:
        """A seat waits in the database until its grade is there too, so a crash loses none."""
        while await self._grade_some(shards) == _SEATS_AT_ONCE:
            pass

    async def keep_grading(self, shards: Shards) -> None:
        while True:
            await self._clock.sleep(_REST_SECONDS)
            try:
                await self.grade_waiting(shards)
            except Exception:
                log.exception("Grading failed, and will be tried again")
                await self._clock.sleep(_REST_AFTER_FAILURE)

    def stop(self) -> None:
        self._quick.stop()
        self._slow.stop()

    async def _grade_some(self, shards: Shards) -> int:
        seats = await self._database.read(grades.ungraded, shards, _SEATS_AT_ONCE)
        if seats:
            found = await self._slow.run(grade_all, [(s.decisions, s.rules) for s in seats])
            graded = list(zip(seats, found, strict=True))
            needs = Needs(tuple({seat.server_id for seat in seats}), alone=True)
            await self._database.write(lambda books: grades.save(books.written(), graded), needs)
        return len(seats)
