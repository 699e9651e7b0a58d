"""Drawing pictures away from the event loop. Pillow is imported on first use.

A table's picture takes milliseconds, and is drawn in a thread. Charts go to a worker process, so
that no table waits for them.
"""

import asyncio
from functools import partial

from bot.core.work_queue import WorkQueue
from bot.features.coach.screens.rules import chart_alt
from bot.features.stats.screens.player_stats import bankroll_alt
from bot.features.stats.service.player_stats import StatsPage
from bot.features.tables.screens.alt_text import table_alt
from bot.features.tournaments.screens.scoreboard import on_podium, podium_alt
from bot.features.tournaments.service.tournaments import Scoreboard
from bot.features.training.screens.practice import progress_text
from bot.features.training.service.practice import Overview
from bot.ui.i18n import _, in_current_language
from bot.ui.screen import Picture
from domain.strategy import Chart
from domain.views import GameView


async def table(game: GameView) -> Picture | None:
    def draw(alt: str) -> Picture:
        from bot.ui.art.table_picture import FILENAME, table_picture

        return Picture(FILENAME, table_picture(game), alt)

    alt = table_alt(game)
    return await asyncio.to_thread(draw, alt) if alt else None


async def emoji(card: str) -> bytes:
    def draw() -> bytes:
        from bot.ui.art.deck import emoji_png

        return emoji_png(card)

    return await asyncio.to_thread(draw)


async def podium(board: Scoreboard) -> Picture | None:
    def draw() -> Picture:
        from bot.ui.art.names import drawable_name
        from bot.ui.art.podium import FILENAME, Winner, podium_picture

        tournament = board.tournament
        usual_title = _("Duel") if tournament.is_duel else _("Tournament")
        winners = [
            Winner(entrant.place or 0, drawable_name(name, _("Player")), entrant.stack)
            for name, entrant in on_podium(board)
        ]
        data = podium_picture(drawable_name(tournament.name, usual_title), winners)
        return Picture(FILENAME, data, podium_alt(board))

    return await asyncio.to_thread(draw) if on_podium(board) else None


async def bankroll(queue: WorkQueue, owner_id: int, stats: StatsPage) -> Picture | None:
    if not stats.bankroll:
        return None
    return await queue.run(owner_id, in_current_language(partial(_draw_bankroll, stats)))


async def strategy(queue: WorkQueue, owner_id: int, chart: Chart) -> Picture:
    return await queue.run(owner_id, in_current_language(partial(_draw_strategy, chart)))


async def progress(queue: WorkQueue, owner_id: int, overview: Overview) -> Picture:
    return await queue.run(owner_id, in_current_language(partial(_draw_progress, overview)))


def _draw_bankroll(stats: StatsPage) -> Picture:
    from bot.ui.art.bankroll import bankroll_picture

    name, currency = stats.account.name, stats.settings.currency
    data = bankroll_picture(name, stats.bankroll, stats.results.net, currency)
    return Picture("bankroll.png", data, bankroll_alt(stats))


def _draw_strategy(chart: Chart) -> Picture:
    from bot.ui.art.strategy_chart import chart_picture

    return Picture("strategy.png", chart_picture(chart), chart_alt(chart))


def _draw_progress(overview: Overview) -> Picture:
    from bot.ui.art.strategy_chart import chart_picture

    data = chart_picture(overview.chart, overview.marks)
    return Picture("progress.png", data, progress_text(overview))
