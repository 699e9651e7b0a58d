"""Hints, the house edge and grades, all worked out away from the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from bot.service.clock import Clock
from bot.service.tables import Question
from bot.workers import Workers
from domain.moves import Move
from domain.rules import Rules
from domain.stats.player_stats import Grade
from domain.strategy import Chart, chart, expected_return, move_values
from domain.strategy.grading import mistakes_of_all
from storage import player_stats
from storage.db.database import Database
from storage.shards import Shards

log = logging.getLogger(__name__)

_SEATS_AT_ONCE = 100  # presses wait while their grades are stored
_REST_SECONDS = 1
_REST_AFTER_FAILURE = 30
_MOST_STRATEGIES = 500
_URGENT, _PATIENT = 0, 10  # A worker's niceness.
_LONGEST_JOB_SECONDS = 120


def worker_process(niceness: int) -> Executor:
    return Workers(niceness=niceness, timeout=_LONGEST_JOB_SECONDS)


class Hint(NamedTuple):
    question: Question
    values: dict[Move, float]  # for each chip of the opening bet; the best move first


class BestPlay(NamedTuple):
    expected_return: float
    chart: Chart


class Coach:
    def __init__(self, database: Database, clock: Clock, new_worker: Callable[[int], Executor]):
        self._database = database
        self._clock = clock
        self._new_worker = new_worker
        self._hinter, self._grader = new_worker(_URGENT), new_worker(_PATIENT)
        self._strategies: dict[Rules, BestPlay] = {}
        self._one_strategy_at_a_time = asyncio.Lock()

    async def hint(self, question: Question) -> Hint:
        values = await asyncio.wrap_future(
            self._hinter.submit(move_values, question.situation, question.rules)
        )
        return Hint(question, dict(sorted(values.items(), key=lambda item: -item[1])))

    async def strategy(self, rules: Rules) -> BestPlay:
        """Takes seconds the first time."""
        rules = replace(rules, penetration=0)  # it is of a full shoe
        if known := self._strategies.get(rules):
            return known
        async with self._one_strategy_at_a_time:
            if rules not in self._strategies:
                if len(self._strategies) == _MOST_STRATEGIES:
                    del self._strategies[next(iter(self._strategies))]
                self._strategies[rules] = await self._work_out(rules)
            return self._strategies[rules]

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
        for worker in (self._hinter, self._grader):
            worker.shutdown(cancel_futures=True)

    async def _work_out(self, rules: Rules) -> BestPlay:
        """In a worker that then ends, or the memory that this takes would stay taken."""
        worker = self._new_worker(_PATIENT)
        try:
            edge = await asyncio.wrap_future(worker.submit(expected_return, rules))
            return BestPlay(edge, await asyncio.wrap_future(worker.submit(chart, rules)))
        finally:
            await asyncio.to_thread(worker.shutdown, cancel_futures=True)

    async def _grade_some(self, shards: Shards) -> int:
        seats = await self._database.read(player_stats.ungraded, shards, _SEATS_AT_ONCE)
        if not seats:
            return 0
        strategies = {rules: await self.strategy(rules) for rules in {seat.rules for seat in seats}}
        found = await asyncio.wrap_future(
            self._grader.submit(mistakes_of_all, [(seat.decisions, seat.rules) for seat in seats])
        )
        graded = [
            (seat, Grade(mistakes, strategies[seat.rules].expected_return))
            for seat, mistakes in zip(seats, found, strict=True)
        ]
        servers = {seat.server_id for seat in seats}
        await self._database.write_exclusively(
            lambda unit: unit.execute(player_stats.save, graded), servers
        )
        return len(seats)
