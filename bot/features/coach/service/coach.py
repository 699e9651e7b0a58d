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
from domain.chips import Chips
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.stats.history import PlayedSeat
from domain.stats.milestones import RIGHT_IN_A_ROW, Milestone
from domain.strategy.advice import Advice, Verdict, advise
from domain.strategy.charts import BestPlay, Chart, best_play
from domain.strategy.grading import Mistake, mistakes_of_all
from domain.training.challenge import Challenge, challenge_of
from storage import player_stats, strategies
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.db.writer import Scope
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
        return Hint(question, await asyncio.to_thread(advise, question.situation, question.rules))

    async def judge(self, situation: Situation, move: Move, rules: Rules, chart: Chart) -> Verdict:
        advice = await asyncio.to_thread(advise, situation, rules)
        return Verdict(advice, move, chart.move(situation))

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
            return stored
        found = await self.queues.strategies.run(owner_id, best_play, rules)
        await self.database.write(lambda unit: strategies.put(unit, rules, __version__, found))
        return found

    async def _share(self, key: Hashable, work_out: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The first call for a key takes seconds. Later calls share its job, unless it failed."""
        job = self._shared_jobs.get(key)
        if not job or (job.done() and (job.cancelled() or job.exception())):
            job = self._shared_jobs[key] = asyncio.create_task(work_out())
        result: T = await job
        return result

    async def _grade_some(self, shards: Shards) -> bool:
        """Return whether more seats may be waiting."""
        waiting = await self.database.read(player_stats.ungraded, shards, _SEATS_AT_ONCE)
        if not waiting:
            return False
        seats = [seat for seat in waiting.values() if seat]
        best = {rules: await self.strategy(rules) for rules in {seat.rules for seat in seats}}
        jobs = [
            ([each[:2] for each in seat.decisions], seat.rules, best[seat.rules].chart)
            for seat in seats
        ]
        if len(jobs) <= _FEW_SEATS:
            found = await asyncio.to_thread(mistakes_of_all, jobs)
        else:
            found = await self.queues.grades.run(None, mistakes_of_all, jobs)
        graded = list(map(_graded, seats, found))

        def save(unit: ExclusiveUnitOfWork) -> None:
            unit.execute(player_stats.set_aside, [id for id, seat in waiting.items() if not seat])
            edges = {rules: each.expected_return for rules, each in best.items()}
            for player, stats in unit.execute(player_stats.save, graded, edges).items():
                if stats.most_right_in_a_row >= RIGHT_IN_A_ROW:
                    milestones.award(unit, *player, Milestone.HUNDRED_RIGHT)

        scope = Scope(tuple({seat.server_id for seat in seats}))
        await self.database.write_exclusively(save, scope)
        return len(waiting) == _SEATS_AT_ONCE


def _graded(seat: PlayedSeat, mistakes: list[Mistake] | None) -> PlayedSeat:
    """A seat whose decisions make no sense is counted as if it had none."""
    if mistakes is None:
        log.warning("The decisions of seat %s cannot be graded", seat.id)
        return replace(seat, decisions=[], mistakes=[])
    return replace(seat, mistakes=mistakes)
