"""Finding a finished tournament's best-played game. The podium does not wait for it."""

import asyncio
from typing import NamedTuple

from bot.core.casino import Casino
from bot.core.service import Service
from bot.core.work_queue import NotDone
from bot.features.coach.service.coach import Coach
from bot.features.tournaments.service.tournaments import Scoreboard
from domain.errors import Refusal
from domain.rules import Rules
from domain.strategy.grading import mistakes_of
from domain.tournament import Entrant
from storage import tournaments
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.formats import UNREADABLE

_WELL_PLAYED = 0.9  # At least this share of a game's moves must be right.


class _Grade(NamedTuple):
    """The lowest is the best."""

    cost_per_move: float
    minus_moves: int  # Of two flawless games, the longer is the better.
    accuracy: float
    user_id: int


class BestPlayed(Service):
    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        self._turn = asyncio.Lock()  # One job at a time leaves the queue to the coach.

    async def grade(self, board: Scoreboard) -> None:
        """If the worker is busy, this raises, and the tournament is graded at a later tick."""
        tournament = board.tournament
        # A game of fewer than half the hands is too short to judge.
        judged = [each for _name, each in board.rows if 2 * each.hands >= tournament.hands]
        grades = [await self._grade(each, tournament.rules) for each in judged]
        best = min(filter(None, grades), default=None)

        def change(unit: UnitOfWork) -> None:
            if stored := unit.get(tournaments.ref(tournament.id)):
                stored.is_graded = True
                if best and (entrant := unit.get(tournaments.entrant_ref(stored.id, best.user_id))):
                    entrant.accuracy = best.accuracy
                    stored.note_change()

        await self.database.write(change, Scope((tournament.server_id,)))

    async def _grade(self, entrant: Entrant, rules: Rules) -> _Grade | None:
        """Return None for a game that was not played well, or that cannot be read."""
        try:
            decisions = await self.database.read(tournaments.own_decisions, entrant)
            moves = [(each.situation, each.move) for each in decisions]
            async with self._turn:
                chart = (await self.casino[Coach].strategy(rules)).chart
                found = await self.queues.grades.run(None, mistakes_of, moves, rules, chart)
        except NotDone:
            raise
        except (*UNREADABLE, Refusal):
            return None
        costs = [mistake.cost for mistake in found if not mistake.is_finer_point]
        if not moves or (accuracy := 1 - len(costs) / len(moves)) < _WELL_PLAYED:
            return None
        return _Grade(sum(costs) / len(moves), -len(moves), accuracy, entrant.user_id)
