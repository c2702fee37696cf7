"""Prometheus metrics. Every label value comes from the schema or the code, never from a caller."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import prometheus_client as prometheus
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from sessiondb_common.addresses import TcpAddress
from sessiondb_engine.errors import FailedPrecondition

from .admission import Admission

_BUCKET_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)

logger = logging.getLogger("sessiondb")


@contextmanager
def exporting(
    address: TcpAddress, admission: Admission
) -> Iterator[Callable[[str, str, float | None], None]]:
    """Serves the metrics over HTTP. Yields the function that records a call."""
    prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    registry.register(_Load(admission))
    calls = prometheus.Counter(
        "sessiondb_calls", "Calls that have ended.", ["method", "code"], registry=registry
    )
    durations = prometheus.Histogram(
        "sessiondb_call_seconds",
        "How long calls took, apart from watches and waits.",
        ["method"],
        buckets=_BUCKET_SECONDS,
        registry=registry,
    )
    calls_of, durations_of = cache(calls.labels), cache(durations.labels)

    def observe(method: str, code: str, seconds: float | None) -> None:
        calls_of(method, code).inc()
        if seconds is not None:
            durations_of(method).observe(seconds)

    try:
        server, _ = prometheus.start_http_server(address.port, address.host.strip("[]"), registry)
    except OSError as error:
        raise FailedPrecondition(
            "CANNOT_LISTEN",
            f"Cannot listen on {address.for_grpc}: {error.strerror}. Choose another address with "
            "--metrics.",
        ) from None
    url = f"http://{address.host}:{server.server_port}/metrics"
    logger.info("Serving metrics", extra={"facts": {"url": url}})
    try:
        yield observe
    finally:
        server.shutdown()
        server.server_close()


class _Load(Collector):
    """Read when scraped, so it costs a call nothing."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission

    def collect(self) -> Iterator[Metric]:
        load = self._admission
        yield GaugeMetricFamily("sessiondb_calls_in_flight", "Calls under way.", load.calls)
        yield GaugeMetricFamily("sessiondb_open_watches", "Open watches and waits.", load.watches)
        yield GaugeMetricFamily(
            "sessiondb_request_bytes_in_flight", "The size of their requests.", load.request_bytes
        )
        refusals = CounterMetricFamily(
            "sessiondb_overload_refusals", "Calls refused at a limit.", labels=["limit"]
        )
        for limit, count in load.refusals.items():
            refusals.add_metric([limit], count)
        yield refusals
