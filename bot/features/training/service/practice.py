"""Practice, for no chips. It opens no account, and changes no wallet and no board."""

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
from domain.rules import Rules
from domain.stats.milestones import Milestone
from domain.strategy import Chart
from domain.strategy.advice import Verdict
from domain.strategy.spots import Spot, spot_of
from domain.training.practice import Mark, Progress, Square
from domain.training.puzzles import Puzzle
from storage import player_stats, practice
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.db.writer import Scope


class Overview(NamedTuple):
    settings: ServerSettings
    chart: Chart
    marks: dict[Square, Mark]
    to_mend: list[Spot]


class Dealt(NamedTuple):
    overview: Overview
    number: int  # The player had answered this many before it.
    puzzle: Puzzle
    is_mistake_to_mend: bool


class Answered(NamedTuple):
    overview: Overview
    number: int
    puzzle: Puzzle
    verdict: Verdict
    is_mended: bool
    milestones: list[Milestone]


class Practice(Service):
    async def overview(self, caller: Caller) -> Overview:
        settings, chart = await self._settings_and_chart(caller)
        progress = await self.database.read(_read_progress, caller, settings.rules, chart)
        return _overview(progress, settings, chart)

    async def deal(self, caller: Caller) -> Dealt:
        """Nothing is stored. Asking again gives the same hand until it has been answered."""
        settings, chart = await self._settings_and_chart(caller)
        progress = await self.database.read(_read_progress, caller, settings.rules, chart)
        random = Random(f"{caller.server_id} {caller.person.id} {progress.answered}")
        puzzle = progress.deal(settings.rules, chart, random)
        is_to_mend = progress.mark(spot_of(puzzle.situation(settings.rules))) is Mark.TO_MEND
        return Dealt(_overview(progress, settings, chart), progress.answered, puzzle, is_to_mend)

    async def answer(self, caller: Caller, number: int, puzzle: Puzzle, move: Move) -> Answered:
        """A second answer to a hand gets its verdict, but does not count."""

        def change(unit: UnitOfWork) -> Answered:
            progress, is_mended = unit.put(ref, unit.get(ref) or Progress()), False
            progress.take_in(unit.read(player_stats.read, *who).habits, settings.rules, chart)
            if number == progress.answered:
                best = verdict.chart_move or advice.best
                is_mended = progress.answer(spot, best, is_right=verdict.is_right)
            if is_mended and progress.records[spot].real_mistakes:
                milestones.award(unit, *who, Milestone.MENDED)
            overview, new = _overview(progress, settings, chart), milestones.announce(unit, *who)
            return Answered(overview, number, puzzle, verdict, is_mended, new)

        settings, chart = await self._settings_and_chart(caller)
        situation = puzzle.situation(settings.rules)
        if move not in situation.moves:
            raise Refused(
                _("The rules have changed since that hand. Type /practice for a new one.")
            )
        advice = await self.casino[Coach].advise(situation, settings.rules)
        verdict, spot = Verdict(advice, move, chart.move(situation)), spot_of(situation)
        who = (caller.server_id, caller.person.id)
        ref = practice.ref(*who)
        return await self.database.write(change, Scope((caller.server_id,), (ref,)))

    async def _settings_and_chart(self, caller: Caller) -> tuple[ServerSettings, Chart]:
        settings = await self.casino.settings(caller.server_id)
        strategy = await self.casino[Coach].strategy(settings.rules, caller.queue_owner)
        return settings, strategy.chart


def _read_progress(connection: Connection, caller: Caller, rules: Rules, chart: Chart) -> Progress:
    who = (caller.server_id, caller.person.id)
    progress = practice.ref(*who).read(connection) or Progress()
    progress.take_in(player_stats.read(connection, *who).habits, rules, chart)
    return progress


def _overview(progress: Progress, settings: ServerSettings, chart: Chart) -> Overview:
    rules = settings.rules
    return Overview(settings, chart, progress.marks(rules, chart), progress.to_mend(rules))
