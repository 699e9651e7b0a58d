"""A health check and Prometheus metrics over HTTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from aiohttp import web

from storage.db.errors import DatabaseProblem

if TYPE_CHECKING:
    from bot.discord_ui.client import BlackjackBot

_STALLED_SECONDS = 60
_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10)


class Metrics:
    def __init__(self, bot: "BlackjackBot") -> None:
        import prometheus_client as prometheus

        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._seconds = prometheus.Histogram(
            "blackjack_interaction_seconds",
            "Time to serve a command or a press",
            ["outcome"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self._deferred = prometheus.Counter(
            "blackjack_deferred", "Answers that were slow enough to defer", registry=registry
        )
        prometheus.Gauge(
            "blackjack_edits_waiting", "Table messages yet to be drawn", registry=registry
        ).set_function(lambda: len(bot.table_messages.work))

    def observe(self, outcome: str, seconds: float, *, deferred: bool) -> None:
        self._seconds.labels(outcome).observe(seconds)
        self._deferred.inc(deferred)

    def page(self) -> str:
        from prometheus_client import generate_latest

        return generate_latest(self._registry).decode()


@asynccontextmanager
async def monitor(bot: "BlackjackBot", host: str, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(bot)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def metrics(_: web.Request) -> web.Response:
        if bot.metrics is None:
            return web.Response(
                text='Metrics need an extra: pip install ".[metrics]"\n', status=404
            )
        return web.Response(text=bot.metrics.page())

    if find_spec("prometheus_client"):
        bot.metrics = Metrics(bot)
    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()


async def _trouble(bot: "BlackjackBot") -> str | None:
    if not bot.is_ready() or bot.timer.shards_connected < len(bot.shards):
        return "not connected to Discord"
    if bot.casino.clock.now() - bot.timer.beat_at > _STALLED_SECONDS:
        return "deadlines are not being served"
    try:
        await bot.casino.recall("commands")
    except DatabaseProblem:
        return "the database cannot be read"
    return None
