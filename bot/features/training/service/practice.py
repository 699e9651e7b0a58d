"""Practice, for no chips. It opens no account, and changes no wallet and no board."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.core import milestones
from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.features.coach.service.coach import Coach
from bot.ui.i18n import _
from domain.economy.server_settings import ServerSettings
from domain.moves import Move
from domain.stats.milestones import Milestone
from domain.strategy.advice import Verdict
from domain.strategy.charts import Chart, spot_of
from domain.training.practice import Progress
from domain.training.puzzles import Puzzle
from storage import player_stats, practice
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope


class Overview(NamedTuple):
    settings: ServerSettings
    chart: Chart
    progress: Progress


class Exercise(NamedTuple):
    """One hand, and the verdict on the player's answer once they have given it."""

    overview: Overview
    number: int  # The player had answered this many before it.
    puzzle: Puzzle
    verdict: Verdict | None = None
    is_mended: bool = False
    milestones: Sequence[Milestone] = ()


class Practice(Service):
    async def overview(self, caller: Caller) -> Overview:
        who = (caller.server_id, caller.person.id)
        settings, chart = await self._settings_and_chart(caller)

        def read(connection: Connection) -> Overview:
            progress = practice.ref(*who).read(connection) or Progress()
            progress.take_in(player_stats.read(connection, *who).habits, settings.rules, chart)
            return Overview(settings, chart, progress)

        return await self.database.read(read)

    async def deal(self, caller: Caller) -> Exercise:
        """Nothing is stored. Asking again gives the same hand until it has been answered."""
        settings, chart, progress = overview = await self.overview(caller)
        random = Random(f"{caller.server_id} {caller.person.id} {progress.answered}")
        return Exercise(overview, progress.answered, progress.deal(settings.rules, chart, random))

    async def answer(self, caller: Caller, number: int, puzzle: Puzzle, move: Move) -> Exercise:
        """A second answer to a hand gets its verdict, but does not count."""
        settings, chart = await self._settings_and_chart(caller)
        situation = puzzle.situation(settings.rules)
        if move not in situation.moves:
            raise Refused(
                _("The rules have changed since that hand. Type /practice for a new one.")
            )
        verdict = await self.casino[Coach].judge(situation, move, settings.rules, chart)
        who, spot = (caller.server_id, caller.person.id), spot_of(situation)
        ref = practice.ref(*who)

        def change(unit: UnitOfWork) -> Exercise:
            progress, is_mended = unit.put(ref, unit.get(ref) or Progress()), False
            progress.take_in(unit.read(player_stats.read, *who).habits, settings.rules, chart)
            if number == progress.answered:
                best = verdict.chart_move or verdict.advice.best
                is_mended = progress.answer(spot, best, is_right=verdict.is_right)
            if is_mended and progress.records[spot].real_mistakes:
                milestones.award(unit, *who, Milestone.MENDED)
            overview, new = Overview(settings, chart, progress), milestones.announce(unit, *who)
            return Exercise(overview, number, puzzle, verdict, is_mended, new)

        return await self.database.write(change, Scope((caller.server_id,), (ref,)))

    async def _settings_and_chart(self, caller: Caller) -> tuple[ServerSettings, Chart]:
        settings = await self.casino.settings(caller.server_id)
        strategy = await self.casino[Coach].strategy(settings.rules, caller.queue_owner)
        return settings, strategy.chart
