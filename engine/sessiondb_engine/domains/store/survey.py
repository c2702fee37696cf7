"""Finds the namespaces that need an operator, at a cost that does not grow with their number."""

import heapq
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from sessiondb_engine.core import quotas
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Counter, Space
from sessiondb_engine.core.times import NS_PER_SECOND, to_ns
from sessiondb_engine.core.txn import EVENTS, ReadTxn, namespaces_in
from sessiondb_engine.errors import DataLoss
from sessiondb_engine.storage.interface import Snapshot

from ..feed.consumers import slowest_revision

_NAMESPACES_PER_STEP = 100
_NAMESPACES_LISTED = 20


@dataclass(frozen=True, slots=True)
class Lag:
    """How far a namespace's slowest consumer is behind."""

    namespace: str
    events: int
    # The age of the oldest event that it has yet to acknowledge, of those that are still kept.
    seconds: float


@dataclass(frozen=True, slots=True)
class Usage:
    namespace: str
    size_bytes: int
    max_bytes: int


class Survey:
    """Each step reads the next few namespaces, and the worst ones once more. One step at a time."""

    def __init__(self, now_ns: Callable[[], int]) -> None:
        self.slowest: list[Lag] = []
        self.fullest: list[Usage] = []
        self._now_ns = now_ns
        self._after = ""

    def step(self, snapshot: Snapshot) -> None:
        leg = list(islice(namespaces_in(snapshot, self._after), _NAMESPACES_PER_STEP))
        listed = [*(each.namespace for each in self.slowest), *(u.namespace for u in self.fullest)]
        namespaces = sorted({*leg, *listed})
        snapshot.prefetch(pack(name, Space.COUNTER, c) for name in namespaces for c in Counter)
        lags, usages = [], []
        for namespace in namespaces:
            txn = ReadTxn(snapshot, namespace, self._now_ns())
            with suppress(DataLoss):  # One damaged namespace must not hide the others.
                if usage := _usage(txn):
                    usages.append(usage)
                if lag := _lag(txn):
                    lags.append(lag)
        self.slowest = heapq.nlargest(_NAMESPACES_LISTED, lags, lambda lag: lag.seconds)
        self.fullest = heapq.nlargest(
            _NAMESPACES_LISTED, usages, lambda usage: usage.size_bytes / usage.max_bytes
        )
        self._after = leg[-1] if len(leg) == _NAMESPACES_PER_STEP else ""


def _usage(txn: ReadTxn) -> Usage | None:
    size_bytes, max_bytes = quotas.counted_size(txn), txn.counter(Counter.MAX_BYTES)
    return Usage(txn.namespace, size_bytes, max_bytes) if size_bytes and max_bytes else None


def _lag(txn: ReadTxn) -> Lag | None:
    revision = slowest_revision(txn, at_least=0)
    if revision is None:
        return None
    oldest = txn.load(EVENTS, EVENTS.key(max(revision, txn.counter(Counter.TRIMMED_REVISION)) + 1))
    age_ns = 0 if oldest is None else max(0, txn.now_ns - to_ns(oldest.timestamp))
    return Lag(txn.namespace, txn.counter(Counter.REVISION) - revision, age_ns / NS_PER_SECOND)
