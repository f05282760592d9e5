"""One worker's metrics, for Prometheus. No label holds anything that a user wrote."""

from collections.abc import Callable

from flask import Response, abort, request
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from ...engine.connection import RELAY_HOOK
from ...engine.session import HOOKS
from ...protocol.types import JsonObject
from ..clients import is_operator

_PREFIX = "engagement_zones_"
_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    """The registry behind `/metrics`."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        seconds = Histogram(
            f"{_PREFIX}message_seconds", "Time to answer a message.", ["hook"], buckets=_BUCKETS, registry=registry
        )
        self._seconds = {hook: seconds.labels(hook) for hook in (*HOOKS, RELAY_HOOK, "unknown")}
        self._refusals = Counter(f"{_PREFIX}refusals", "Messages that were refused.", ["code"], registry=registry)

    def add_gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        """Adds a gauge whose value is read at each scrape."""
        Gauge(_PREFIX + name, meaning, registry=self._registry).set_function(read)

    def record_reply(self, hook: str, reply: JsonObject, seconds: float) -> None:
        """Records how long a message took, and its error code if it failed."""
        self._seconds.get(hook, self._seconds["unknown"]).observe(seconds)
        if not reply["ok"]:
            self._refusals.labels(reply["error"]["code"]).inc()

    def page(self) -> Response:
        """Returns the metrics, but only to an operator."""
        if not is_operator(request.environ):
            abort(404)
        return Response(generate_latest(self._registry), content_type="text/plain; version=0.0.4; charset=utf-8")
