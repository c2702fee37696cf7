"""Prometheus metrics. The number of series is bounded, whatever callers send."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache

import prometheus_client as prometheus
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from sessiondb_common.addresses import TcpAddress
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import FailedPrecondition

from .admission import Admission
from .certificates import Certificates
from .options import BackupStatus
from .store_metrics import StoreMetrics

_BUCKET_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)
_BUCKET_REQUESTS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)

logger = logging.getLogger("sessiondb")


@contextmanager
def exporting(
    address: TcpAddress,
    engine: Engine,
    admission: Admission,
    certificates: Certificates | None,
    backups: BackupStatus | None,
) -> Iterator[Callable[[str, str, float | None], None]]:
    """Serves the metrics over HTTP. Yields the function that records a call."""
    prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    registry.register(_Load(admission))
    registry.register(_Deadlines(certificates, backups))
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

    with ExitStack() as resources:
        registry.register(resources.enter_context(closing(StoreMetrics(engine))))
        resources.enter_context(_observing_commits(engine, registry))
        resources.enter_context(_listening(address, registry))
        yield observe


@contextmanager
def _observing_commits(engine: Engine, registry: prometheus.CollectorRegistry) -> Iterator[None]:
    durations = prometheus.Histogram(
        "sessiondb_commit_seconds",
        "How long it took to run a group of writes and commit it.",
        buckets=_BUCKET_SECONDS,
        registry=registry,
    )
    sizes = prometheus.Histogram(
        "sessiondb_commit_requests",
        "How many requests shared a commit.",
        buckets=_BUCKET_REQUESTS,
        registry=registry,
    )

    def observe(seconds: float, namespaces: Sequence[str]) -> None:
        durations.observe(seconds)
        sizes.observe(len(namespaces))

    engine.commit_observers.append(observe)
    try:
        yield
    finally:
        engine.commit_observers.remove(observe)


@contextmanager
def _listening(address: TcpAddress, registry: prometheus.CollectorRegistry) -> Iterator[None]:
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
        yield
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


class _Deadlines(Collector):
    """What goes wrong by itself if it is left for too long."""

    def __init__(self, certificates: Certificates | None, backups: BackupStatus | None) -> None:
        self._certificates = certificates
        self._backups = backups

    def collect(self) -> Iterator[Metric]:
        if certificates := self._certificates:
            with suppress(ValueError):  # TLS takes some certificates that cryptography does not.
                yield GaugeMetricFamily(
                    "sessiondb_certificate_expiry_timestamp_seconds",
                    "When the server's certificate expires.",
                    certificates.expires_at,
                )
        if backups := self._backups:
            yield GaugeMetricFamily(
                "sessiondb_last_backup_timestamp_seconds",
                "When the last good backup began, or 0.",
                backups.last_good_at,
            )
            yield GaugeMetricFamily(
                "sessiondb_backup_interval_seconds", "How often one is due.", backups.every_seconds
            )
            yield CounterMetricFamily(
                "sessiondb_backup_failures", "Scheduled backups that failed.", backups.failures
            )
