"""Finding a finished tournament's best-played game. The podium does not wait for it."""

import asyncio
from typing import NamedTuple

from bot.core.casino import Casino
from bot.core.service import Service
from bot.core.work_queue import NotDone
from bot.features.coach.service.coach import Coach
from domain.errors import Refusal
from domain.strategy.grading import mistakes_of
from storage import tournaments
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope
from storage.formats import UNREADABLE
from storage.tournaments import StoredTournament, TournamentKey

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

    async def grade(self, tournament: StoredTournament) -> None:
        def change(unit: UnitOfWork) -> None:
            if stored := unit.get(tournaments.ref(tournament.id)):
                stored.is_graded = True
                if best and (entrant := unit.get(tournaments.entrant_ref(stored.id, best.user_id))):
                    entrant.accuracy = best.accuracy
                    stored.note_change()

        grades = []
        for user_id in await self.database.read(
            tournaments.contenders, tournament, self.clock.now()
        ):
            try:
                grades.append(await self._grade(tournament, user_id))
            except NotDone:
                raise  # The tournament stays ungraded, and is tried again.
            except (*UNREADABLE, Refusal):
                continue  # A game that cannot be read is passed over.
        best = min(
            (each for each in grades if each and each.accuracy >= _WELL_PLAYED), default=None
        )
        await self.database.write(change, Scope((tournament.server_id,)))

    async def _grade(self, tournament: StoredTournament, user_id: int) -> _Grade | None:
        """A game of fewer than half the hands is too short to judge."""
        key = TournamentKey(tournament.server_id, tournament.id)
        hands = await self.database.read(tournaments.own_decisions, key, user_id)
        moves = [(each.situation, each.move) for hand in hands for each in hand]
        if not moves or 2 * len(hands) < tournament.hands:
            return None
        async with self._turn:
            chart = (await self.casino[Coach].strategy(tournament.rules)).chart
            found = await self.queues.grades.run(None, mistakes_of, moves, tournament.rules, chart)
        mistakes = [mistake for mistake in found if not mistake.is_finer_point]
        cost = sum(mistake.cost for mistake in mistakes)
        return _Grade(cost / len(moves), -len(moves), 1 - len(mistakes) / len(moves), user_id)
