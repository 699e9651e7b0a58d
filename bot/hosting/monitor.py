"""A health check and Prometheus metrics over HTTP."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.util import find_spec

from aiohttp import web

from bot.app import BlackjackBot
from bot.discord_ui.app import App
from storage.db.errors import DatabaseProblem

_STALLED_SECONDS = 60
_QUIET_SECONDS = 5  # A shard that has been quiet for longer is probed.
_WRITE_SECONDS = 3


@asynccontextmanager
async def monitor(bot: BlackjackBot, host: str, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(bot)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def metrics(_: web.Request) -> web.Response:
        if page:
            return web.Response(text=page())
        return web.Response(text='Metrics need an extra: pip install ".[metrics]"\n', status=404)

    page = _measure(bot.app) if find_spec("prometheus_client") else None
    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()


def _measure(app: App) -> Callable[[], str]:
    """Start to keep the metrics, and return a function that writes their page."""
    import prometheus_client as prometheus

    def observe(outcome: str, seconds: float, was_deferred: bool) -> None:
        times.labels(outcome).observe(seconds)
        deferred.inc(was_deferred)

    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    times = prometheus.Histogram(
        "blackjack_interaction_seconds",
        "Time to serve a command or a press",
        ["outcome"],
        buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10),
        registry=registry,
    )
    deferred = prometheus.Counter(
        "blackjack_deferred", "Answers that were slow enough to defer", registry=registry
    )
    prometheus.Gauge(
        "blackjack_edits_waiting", "Table messages yet to be drawn", registry=registry
    ).set_function(lambda: len(app.work))
    app.on_served = observe
    return lambda: prometheus.generate_latest(registry).decode()


async def _trouble(bot: BlackjackBot) -> str | None:
    """The bot is healthy only if it could hear a press and store it."""
    now, shard_ids = bot.casino.clock.now(), bot.uptime.shards.ids
    if not bot.is_ready() or len(shard_ids) < len(bot.shards):
        return "not connected to Discord"
    since = now - _QUIET_SECONDS
    await asyncio.gather(*(bot.uptime.confirm(id, since) for id in shard_ids))
    if any(map(bot.uptime.is_silent, shard_ids)):
        return "Discord's gateway is silent"
    if bot.uptime.calls_fail:
        return "calls to Discord fail"
    try:
        async with asyncio.timeout(_WRITE_SECONDS):
            await bot.casino.remember("health checked at", str(now))
    except (DatabaseProblem, TimeoutError):
        return "the database cannot be written to"
    if now - bot.timer.beat_at > _STALLED_SECONDS:
        return "deadlines are not being served"
    return None
