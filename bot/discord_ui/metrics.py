"""Prometheus metrics. The library is optional, so it is imported only when they are wanted."""

from collections.abc import Callable

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10)


class Metrics:
    def __init__(self, edits_waiting: Callable[[], int]) -> None:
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
        ).set_function(edits_waiting)

    def observe(self, outcome: str, seconds: float, *, deferred: bool) -> None:
        self._seconds.labels(outcome).observe(seconds)
        self._deferred.inc(deferred)

    def page(self) -> str:
        from prometheus_client import generate_latest

        return generate_latest(self._registry).decode()
