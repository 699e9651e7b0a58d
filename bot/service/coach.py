"""Hints, the house edge and grades, which are all worked out in worker processes."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.service.best_play import BestPlay, best_play
from bot.service.clock import Clock
from bot.service.queues import Queues
from bot.service.tables import Question
from domain.errors import Refusal
from domain.moves import Move
from domain.rules import Rules
from domain.stats.history import PlayedSeat
from domain.stats.player_stats import Grade
from domain.strategy import move_values
from domain.strategy.grading import Mistake, mistakes_of_all
from storage import player_stats
from storage.accounts import PlayerKey
from storage.db.database import Database
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.formats import UNREADABLE
from storage.shards import Shards

log = logging.getLogger(__name__)

_SEATS_AT_ONCE = 100  # Presses wait while the grades of these seats are stored.
_REST_SECONDS = 1
_REST_AFTER_FAILURE = 30
_MOST_STRATEGIES = 500


class Hint(NamedTuple):
    question: Question
    values: dict[Move, float]  # Each is for one chip of the opening bet. The best move is first.


class Coach:
    def __init__(self, database: Database, clock: Clock, queues: Queues) -> None:
        self._database = database
        self._clock = clock
        self._queues = queues
        self._strategies: dict[Rules, asyncio.Task[BestPlay]] = {}
        self._regraded_through: PlayerKey | None = (0, 0)  # It is None once all are done.

    async def hint(self, question: Question) -> Hint:
        values = await self._queues.hints.run(
            question.server_id, move_values, question.situation, question.rules
        )
        return Hint(question, dict(sorted(values.items(), key=lambda item: -item[1])))

    async def strategy(self, rules: Rules, owner_id: int | None = None) -> BestPlay:
        """The first call for these rules takes seconds, and calls made meanwhile share its job."""
        rules = replace(rules, penetration=0)  # The strategy is that of a full shoe.
        if rules not in self._strategies:
            job = self._queues.strategies.run(owner_id, best_play, rules)
            task = self._strategies[rules] = asyncio.create_task(job)
            task.add_done_callback(partial(self._prune_strategies, rules))
        return await self._strategies[rules]

    async def players_edge(self, rules: Rules, owner_id: int) -> float:
        """Return what the best play wins for each chip bet, or 0 if the house has the edge."""
        if rules.decks > 1 or rules.payout != "3:2":
            return 0  # No other rule makes up for these, so the slow sum is not needed.
        return max((await self.strategy(rules, owner_id)).expected_return, 0)

    async def grade_waiting(self, shards: Shards) -> None:
        """A seat waits in the database until its grade is there too, so a crash loses none.

        An earlier release's grades are done again, one player at a time, when no other seat waits.
        """
        while await self._grade_some(shards) or await self._regrade_next(shards):
            pass

    async def keep_grading(self, shards: Shards) -> None:
        while True:
            await self._clock.sleep(_REST_SECONDS)
            try:
                await self.grade_waiting(shards)
            except Exception:
                log.exception("Grading failed, and will be tried again")
                await self._clock.sleep(_REST_AFTER_FAILURE)

    def _prune_strategies(self, rules: Rules, finished: asyncio.Task[BestPlay]) -> None:
        if finished.cancelled() or finished.exception():
            self._strategies.pop(rules, None)
        elif len(self._strategies) > _MOST_STRATEGIES:
            del self._strategies[next(iter(self._strategies))]

    async def _regrade_next(self, shards: Shards) -> bool:
        """Return whether a player with outdated grades was found."""
        if not (after := self._regraded_through):
            return False
        if key := await self._database.read(player_stats.next_outdated, shards, after):
            await self._database.write_exclusively(
                lambda unit: unit.execute(player_stats.grade_again, *key), key[:1]
            )
        self._regraded_through = key
        return key is not None

    async def _grade_some(self, shards: Shards) -> bool:
        """Return whether more seats may be waiting."""

        def save(unit: ExclusiveUnitOfWork) -> bool:
            unit.execute(player_stats.set_aside, unreadable)
            saved = unit.execute(player_stats.save, graded)
            return all((seat.server_id, seat.user_id) in saved for seat in seats)

        seats, unreadable = await self._database.read(player_stats.ungraded, shards, _SEATS_AT_ONCE)
        if not (seats or unreadable):
            return False
        strategies = {rules: await self.strategy(rules) for rules in {seat.rules for seat in seats}}
        graded = [
            (seat, Grade(mistakes, strategies[seat.rules].expected_return))
            for seat, mistakes in await self._find_mistakes(seats, strategies)
        ]
        all_saved = await self._database.write_exclusively(save, {seat.server_id for seat in seats})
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
            found = await self._queues.grades.run(None, mistakes_of_all, jobs)
        except (*UNREADABLE, Refusal) as error:
            if len(seats) != 1:
                one_by_one = [await self._find_mistakes([seat], strategies) for seat in seats]
                return [pair for (pair,) in one_by_one]
            log.warning("The decisions of seat %s cannot be graded: %r", seats[0].id, error)
            return [(replace(seats[0], decisions=[]), [])]
        return list(zip(seats, found, strict=True))
