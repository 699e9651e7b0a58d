"""Hints, the house edge and grades. What takes only milliseconds is worked out in a thread."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from bot import __version__
from bot.core import milestones
from bot.core.casino import Casino
from bot.core.service import Service
from bot.core.work_queue import NotDone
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
from storage import player_stats, strategies
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.db.writer import Scope
from storage.formats import UNREADABLE
from storage.shards import Shards

T = TypeVar("T")

log = logging.getLogger(__name__)

_SEATS_AT_ONCE = 100  # Presses wait while the grades of these seats are stored.
_FEW_SEATS = 10  # Grading this many costs far less than starting the worker.
_REST_SECONDS = 5
_REST_AFTER_FAILURE = 30
_MOST_SHARED_JOBS = 500


class HintQuestion(NamedTuple):
    """What a hint is asked about."""

    situation: Situation
    rules: Rules
    bet: Chips


class Hint(NamedTuple):
    question: HintQuestion
    advice: Advice


class Coach(Service):
    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self._shared_jobs = LRUCache[Hashable, asyncio.Task[Any]](_MOST_SHARED_JOBS)

    async def hint(self, question: HintQuestion) -> Hint:
        advice = await self.advise(question.situation, question.rules)
        return Hint(question, advice)

    async def advise(self, situation: Situation, rules: Rules) -> Advice:
        """No hand takes long, so this uses a thread and never waits for the worker."""
        return await asyncio.to_thread(advise, situation, rules)

    async def review(
        self, moves: list[tuple[Situation, Move]], rules: Rules, chart: Chart
    ) -> list[Verdict]:
        situations = [situation for situation, _ in moves]
        advices = await asyncio.to_thread(advise_all, situations, rules)
        return [
            Verdict(advice, move, chart.move(situation))
            for advice, (situation, move) in zip(advices, moves, strict=True)
        ]

    async def strategy(self, rules: Rules, owner_id: int | None = None) -> BestPlay:
        # The strategy is that of a full shoe.
        rules = replace(rules, penetration=0)
        return await self._share(rules, partial(self._stored_strategy, rules, owner_id))

    async def players_edge(self, rules: Rules, owner_id: int) -> float:
        """Return what the best play wins for each chip bet, or 0 if the house has the edge."""
        if rules.decks > 1 or rules.payout != "3:2":
            return 0  # No other rule makes up for these, so the slow sum is not needed.
        return max((await self.strategy(rules, owner_id)).expected_return, 0)

    async def challenge(self, day: int) -> Challenge:
        return await self._share(
            day, partial(self.queues.strategies.run, "challenge", challenge_of, day)
        )

    async def grade_waiting(self, shards: Shards) -> None:
        """A seat waits in the database until its grade is there too, so a crash loses none."""
        while await self._grade_some(shards):
            pass

    async def keep_grading(self, shards: Shards) -> None:
        """It looks only after a write. The timer's clean-up makes one every five minutes."""
        seen = None
        while True:
            await self.clock.sleep(_REST_SECONDS)
            if (transactions := self.database.writer.transactions) == seen:
                continue
            try:
                await self.grade_waiting(shards)
                seen = transactions
            except Exception:
                log.exception("Grading failed, and will be tried again")
                await self.clock.sleep(_REST_AFTER_FAILURE)

    async def _stored_strategy(self, rules: Rules, owner_id: int | None) -> BestPlay:
        if stored := await self.database.read(strategies.read, rules, __version__):
            return BestPlay(*stored)
        found = await self.queues.strategies.run(owner_id, best_play, rules)
        await self.database.write(lambda unit: strategies.put(unit, rules, __version__, found))
        return found

    async def _share(self, key: Hashable, work_out: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The first call for a key takes seconds. Later calls share its job, and its result."""
        if key not in self._shared_jobs:
            self._shared_jobs[key] = asyncio.create_task(work_out())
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
        best = {rules: await self.strategy(rules) for rules in {seat.rules for seat in seats}}
        graded = [
            (seat, Grade(mistakes, best[seat.rules].expected_return))
            for seat, mistakes in await self._find_mistakes(seats, best)
        ]
        scope = Scope(tuple({seat.server_id for seat in seats}))
        all_saved = await self.database.write_exclusively(save, scope)
        return not all_saved or len(seats) + len(unreadable) == _SEATS_AT_ONCE

    async def _find_mistakes(
        self, seats: list[PlayedSeat], best: dict[Rules, BestPlay]
    ) -> list[tuple[PlayedSeat, list[Mistake]]]:
        """A seat whose decisions make no sense is counted as if it had none."""
        jobs = [
            ([each[:2] for each in seat.decisions], seat.rules, best[seat.rules].chart)
            for seat in seats
        ]
        try:
            if len(jobs) <= _FEW_SEATS:
                found = await asyncio.to_thread(mistakes_of_all, jobs)
            else:
                found = await self.queues.grades.run(None, mistakes_of_all, jobs)
        except NotDone:
            raise  # The seats go on waiting.
        except (*UNREADABLE, Refusal) as error:
            if len(seats) != 1:
                one_by_one = [await self._find_mistakes([seat], best) for seat in seats]
                return [pair for (pair,) in one_by_one]
            log.warning("The decisions of seat %s cannot be graded: %r", seats[0].id, error)
            return [(replace(seats[0], decisions=[]), [])]
        return list(zip(seats, found, strict=True))
