"""The metrics that have to be read from the store. Nothing is read unless someone scrapes."""

import logging
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from sessiondb_engine.domains.store.survey import Survey
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import Error

# Well within Prometheus's own timeout, so that a store that hangs does not hide the other metrics.
_PATIENCE_SECONDS = 4.0

logger = logging.getLogger("sessiondb")


class StoreMetrics(Collector):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._survey = Survey(engine.now_ns)
        self._reader = ThreadPoolExecutor(1, "sessiondb-metrics")
        self._reading: Future[list[Metric]] | None = None
        self._lock = threading.Lock()

    def close(self) -> None:
        self._reader.shutdown(wait=False)

    def collect(self) -> Iterator[Metric]:
        with self._lock:  # Scrapes that arrive together share one reading.
            if self._reading is None or self._reading.done():
                self._reading = self._reader.submit(lambda: list(self._read()))
            reading = self._reading
        try:
            found = reading.result(_PATIENCE_SECONDS)
        except (Error, OSError) as error:  # A timeout is one of these.
            cause = error.reason if isinstance(error, Error) else type(error).__name__
            logger.warning("The metrics cannot read the store: %s", cause)
            found = []
        yield GaugeMetricFamily("sessiondb_store_up", "Whether it could be read.", bool(found))
        yield from found

    def _read(self) -> Iterator[Metric]:
        engine = self._engine
        yield GaugeMetricFamily(
            "sessiondb_store_size_bytes", "What the store takes on disk.", engine.size_bytes()
        )
        if isinstance(engine.place, Path):
            disk = shutil.disk_usage(engine.place)
            yield GaugeMetricFamily("sessiondb_disk_size_bytes", "The store's disk.", disk.total)
            yield GaugeMetricFamily("sessiondb_disk_free_bytes", "The room on it.", disk.free)

        engine.read_snapshot(self._survey.step)
        slowest, fullest = self._survey.slowest, self._survey.fullest
        yield _by_namespace(
            "sessiondb_consumer_lag_events",
            "The events that the slowest consumer has not acknowledged.",
            {lag.namespace: lag.events for lag in slowest},
        )
        yield _by_namespace(
            "sessiondb_consumer_lag_seconds",
            "The age of the oldest of them.",
            {lag.namespace: lag.seconds for lag in slowest},
        )
        yield _by_namespace(
            "sessiondb_namespace_size_bytes",
            "The size of a namespace that is among the nearest to their quotas.",
            {usage.namespace: usage.size_bytes for usage in fullest},
        )
        yield _by_namespace(
            "sessiondb_namespace_quota_bytes",
            "Its quota.",
            {usage.namespace: usage.max_bytes for usage in fullest},
        )


def _by_namespace(name: str, meaning: str, values: dict[str, float]) -> Metric:
    family = GaugeMetricFamily(
        name, meaning, labels=["tenant"]
    )  # Kubernetes has taken `namespace`.
    for namespace, value in values.items():
        family.add_metric([namespace], value)
    return family
