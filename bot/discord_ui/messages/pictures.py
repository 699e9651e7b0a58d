"""Draws pictures in threads. Pillow and matplotlib are imported there too, on first use."""

import asyncio
import threading
from functools import lru_cache
from gettext import NullTranslations

from bot.render.alt_text import table_alt
from bot.render.i18n import current_catalogue
from bot.render.player_stats import bankroll_alt
from bot.render.rules import chart_alt
from bot.render.screen import Picture
from bot.service.player_stats import StatsPage
from domain.strategy import Chart
from domain.views import GameView

_one_plot_at_a_time = threading.Lock()  # matplotlib is not thread-safe


async def table(game: GameView) -> Picture | None:
    def draw(alt: str) -> Picture:
        from bot.render.art.felt import FILENAME, table_picture

        return Picture(FILENAME, table_picture(game), alt)

    alt = table_alt(game)
    return await asyncio.to_thread(draw, alt) if alt else None


async def emoji(card: str) -> bytes:
    def draw() -> bytes:
        from bot.render.art.deck import emoji_png

        return emoji_png(card)

    return await asyncio.to_thread(draw)


async def bankroll(stats: StatsPage) -> Picture | None:
    def draw() -> Picture:
        with _one_plot_at_a_time:
            from bot.render.art.bankroll import bankroll_picture

            data = bankroll_picture(stats.account.name, stats.bankroll)
        return Picture("bankroll.png", data, bankroll_alt(stats))

    return await asyncio.to_thread(draw) if stats.bankroll else None


async def strategy(chart: Chart) -> Picture:
    return await asyncio.to_thread(_strategy, chart, current_catalogue())


@lru_cache(maxsize=8)
def _strategy(chart: Chart, catalogue: NullTranslations) -> Picture:
    """`catalogue` is only part of the cache's key, so that each language gets its own picture."""
    from bot.render.art.strategy_chart import chart_picture

    return Picture("strategy.png", chart_picture(chart), chart_alt(chart))
