"""Hints, the house edge and grades, which are all worked out in worker processes."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from bot.core import milestones
from bot.core.casino import Casino
from bot.core.service import Service
from bot.features.coach.service.best_play import BestPlay, best_play
from domain.chips import Chips
from domain.errors import Refusal
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.stats.history import PlayedSeat
from domain.stats.milestones import RIGHT_IN_A_ROW, Milestone
from domain.stats.player_stats import Grade
from domain.strategy import Chart
from domain.strategy.advice import Advice, Verdict, advise, advise_all
from domain.strategy.grading import Mistake, mistakes_of_all
from domain.training.challenge import Challenge, challenge_of
from storage import player_stats
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.db.writer import Scope
from storage.formats import UNREADABLE
from storage.shards import Shards

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)

_SEATS_AT_ONCE = 100  # Presses wait while the grades of these seats are stored.
_REST_SECONDS = 1
_REST_AFTER_FAILURE = 30
_MOST_SHARED_JOBS = 500


class HintQuestion(NamedTuple):
    """What a hint is asked about."""

    situation: Situation
    rules: Rules
    bet: Chips
    owner_id: int  # Whose turn it takes in the queue.


class Hint(NamedTuple):
    question: HintQuestion
    advice: Advice


class Coach(Service):
    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self._shared_jobs = LRUCache[Hashable, asyncio.Task[Any]](_MOST_SHARED_JOBS)

    async def hint(self, question: HintQuestion) -> Hint:
        advice = await self.advise(question.situation, question.rules, question.owner_id)
        return Hint(question, advice)

    async def advise(self, situation: Situation, rules: Rules, owner_id: int) -> Advice:
        """Use this only to answer a press."""
        return await self.queues.hints.run(owner_id, advise, situation, rules)

    async def review(
        self, moves: list[tuple[Situation, Move]], rules: Rules, chart: Chart
    ) -> list[Verdict]:
        """Judge moves in the background. These jobs take turns with those of grading."""
        situations = [situation for situation, _ in moves]
        advices = await self.queues.grades.run("review", advise_all, situations, rules)
        return [
            Verdict(advice, move, chart.move(situation))
            for advice, (situation, move) in zip(advices, moves, strict=True)
        ]

    async def strategy(self, rules: Rules, owner_id: int | None = None) -> BestPlay:
        # The strategy is that of a full shoe.
        return await self._share(owner_id, best_play, replace(rules, penetration=0))

    async def players_edge(self, rules: Rules, owner_id: int) -> float:
        """Return what the best play wins for each chip bet, or 0 if the house has the edge."""
        if rules.decks > 1 or rules.payout != "3:2":
            return 0  # No other rule makes up for these, so the slow sum is not needed.
        return max((await self.strategy(rules, owner_id)).expected_return, 0)

    async def challenge(self, day: int) -> Challenge:
        return await self._share("challenge", challenge_of, day)

    async def grade_waiting(self, shards: Shards) -> None:
        """A seat waits in the database until its grade is there too, so a crash loses none."""
        while await self._grade_some(shards):
            pass

    async def keep_grading(self, shards: Shards) -> None:
        while True:
            await self.clock.sleep(_REST_SECONDS)
            try:
                await self.grade_waiting(shards)
            except Exception:
                log.exception("Grading failed, and will be tried again")
                await self.clock.sleep(_REST_AFTER_FAILURE)

    async def _share(self, owner: Hashable, work_out: Callable[[Key], T], key: Key) -> T:
        """The first call for a key takes seconds. Later calls share its job, and its result."""
        if key not in self._shared_jobs:
            job = self.queues.strategies.run(owner, work_out, key)
            self._shared_jobs[key] = asyncio.create_task(job)
            self._shared_jobs[key].add_done_callback(partial(self._forget_if_failed, key))
        result: T = await self._shared_jobs[key]
        return result

    def _forget_if_failed(self, key: Hashable, finished: asyncio.Task[Any]) -> None:
        if finished.cancelled() or finished.exception():
            self._shared_jobs.pop(key, None)

    async def _grade_some(self, shards: Shards) -> bool:
        """Return whether more seats may be waiting."""

        def save(unit: ExclusiveUnitOfWork) -> bool:
            unit.execute(player_stats.set_aside, unreadable)
            saved = unit.execute(player_stats.save, graded)
            for player, stats in saved.items():
                if stats.most_right_in_a_row >= RIGHT_IN_A_ROW:
                    milestones.award(unit, *player, Milestone.HUNDRED_RIGHT)
            return all((seat.server_id, seat.user_id) in saved for seat in seats)

        seats, unreadable = await self.database.read(player_stats.ungraded, shards, _SEATS_AT_ONCE)
        if not (seats or unreadable):
            return False
        strategies = {rules: await self.strategy(rules) for rules in {seat.rules for seat in seats}}
        graded = [
            (seat, Grade(mistakes, strategies[seat.rules].expected_return))
            for seat, mistakes in await self._find_mistakes(seats, strategies)
        ]
        scope = Scope(tuple({seat.server_id for seat in seats}))
        all_saved = await self.database.write_exclusively(save, scope)
        return not all_saved or len(seats) + len(unreadable) == _SEATS_AT_ONCE

    async def _find_mistakes(
        self, seats: list[PlayedSeat], strategies: dict[Rules, BestPlay]
    ) -> list[tuple[PlayedSeat, list[Mistake]]]:
        """A seat whose decisions make no sense is counted as if it had none."""
        jobs = [
            ([each[:2] for each in seat.decisions], seat.rules, strategies[seat.rules].chart)
            for seat in seats
        ]
        try:
            found = await self.queues.grades.run(None, mistakes_of_all, jobs)
        except (*UNREADABLE, Refusal) as error:
            if len(seats) != 1:
                one_by_one = [await self._find_mistakes([seat], strategies) for seat in seats]
                return [pair for (pair,) in one_by_one]
            log.warning("The decisions of seat %s cannot be graded: %r", seats[0].id, error)
            return [(replace(seats[0], decisions=[]), [])]
        return list(zip(seats, found, strict=True))
