"""Drawing pictures away from the event loop. Pillow and matplotlib are imported on first use.

A table's picture takes milliseconds, and is drawn in a thread. Charts go to a worker process, so
that no table waits for them.
"""

import asyncio
import gc

from bot.locales import Language
from bot.render.alt_text import table_alt
from bot.render.player_stats import bankroll_alt
from bot.render.practice import progress_text
from bot.render.rules import chart_alt
from bot.render.tournaments import on_podium, podium_alt
from bot.service.player_stats import StatsPage
from bot.service.practice import Overview
from bot.service.tournaments import Scoreboard
from bot.ui.i18n import _, current_language, using
from bot.ui.screen import Picture
from bot.work_queue import WorkQueue
from domain.strategy import Chart
from domain.views import GameView


async def table(game: GameView) -> Picture | None:
    def draw(alt: str) -> Picture:
        from bot.render.art.table_picture import FILENAME, table_picture

        return Picture(FILENAME, table_picture(game), alt)

    alt = table_alt(game)
    return await asyncio.to_thread(draw, alt) if alt else None


async def emoji(card: str) -> bytes:
    def draw() -> bytes:
        from bot.render.art.deck import emoji_png

        return emoji_png(card)

    return await asyncio.to_thread(draw)


async def podium(board: Scoreboard) -> Picture | None:
    def draw() -> Picture:
        from bot.render.art.names import drawable_name
        from bot.render.art.podium import FILENAME, Winner, podium_picture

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
    return await queue.run(owner_id, _draw_bankroll, stats, current_language())


async def strategy(queue: WorkQueue, owner_id: int, chart: Chart) -> Picture:
    return await queue.run(owner_id, _draw_strategy, chart, current_language())


async def progress(queue: WorkQueue, owner_id: int, overview: Overview) -> Picture:
    return await queue.run(owner_id, _draw_progress, overview, current_language())


def _draw_bankroll(stats: StatsPage, language: Language) -> Picture:
    from bot.render.art.bankroll import bankroll_picture

    with using(language):
        data = bankroll_picture(
            stats.account.name, stats.bankroll, stats.results.net, stats.settings.currency
        )
        gc.collect()  # A figure holds megabytes in cycles, which would pile up between collections.
        return Picture("bankroll.png", data, bankroll_alt(stats))


def _draw_strategy(chart: Chart, language: Language) -> Picture:
    from bot.render.art.strategy_chart import chart_picture

    with using(language):
        return Picture("strategy.png", chart_picture(chart), chart_alt(chart))


def _draw_progress(overview: Overview, language: Language) -> Picture:
    from bot.render.art.strategy_chart import chart_picture

    with using(language):
        data = chart_picture(overview.chart, overview.marks)
        return Picture("progress.png", data, progress_text(overview))
